import './widgets.css';
import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Dialog as AriaDialog, Form, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { messageOf } from '../ui/toast.ts';

interface Props {
  title: string;
  wide?: boolean;
  role?: 'dialog' | 'alertdialog';
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, wide, role, onClose, children }: Props): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="modal" data-wide={wide}>
        <AriaDialog className="dialog" role={role}>
          <div className="dialog-title">
            <Heading slot="title" className="clip">
              {title}
            </Heading>
            <IconButton icon={X} label="Close" onClick={onClose} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface Submission {
  busy: boolean;
  failure?: string;
  submit(event: FormEvent): void;
}

/** Runs a form's work once at a time, and keeps its failure to show beside the fields. */
export function useSubmission(work: () => Promise<unknown>): Submission {
  const [state, setState] = useState<Omit<Submission, 'submit'>>({ busy: false });
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, failure: messageOf(error) }),
    );
  }
  return { ...state, submit };
}

interface FormProps extends Props {
  /** The label of the button that does it. */
  verb: string;
  destructive?: boolean;
  onSubmit(): Promise<unknown>;
}

/** Closes when its work succeeds. After a failure it stays, with all that was typed. */
export function FormDialog({ verb, destructive, onSubmit, children, ...dialog }: FormProps): ReactNode {
  const { busy, failure, submit } = useSubmission(() => onSubmit().then(dialog.onClose));
  return (
    <Dialog role={destructive ? 'alertdialog' : 'dialog'} {...dialog}>
      <Form onSubmit={submit}>
        <div className="dialog-body">{children}</div>
        {failure && <Notice tone="error">{failure}</Notice>}
        <div className="dialog-buttons">
          <Button onClick={dialog.onClose} autoFocus={destructive}>
            Cancel
          </Button>
          <Button type="submit" look={destructive ? 'danger' : 'primary'} aria-disabled={busy}>
            {busy ? 'Working…' : verb}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
