import './widgets.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Form, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useSubmission } from '../ui/useSubmission.ts';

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
