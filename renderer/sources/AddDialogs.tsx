import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Disclosure, DisclosurePanel } from 'react-aria-components';
import type { AddSourceRequest, SourceOptions } from '../../core/api/requests.ts';
import { view } from '../app/navigation.ts';
import { FormDialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/fields.tsx';
import { addSource } from './add.ts';
import { OptionFields } from './OptionFields.tsx';
import { tidied } from './options.ts';
import { PathField } from './PathField.tsx';

interface Props {
  onClose(): void;
}

async function addAndShow(request: AddSourceRequest): Promise<void> {
  await addSource({ ...request, target: request.target.trim() });
  view.set('sources');
}

export function AddSite({ onClose }: Props): ReactNode {
  const [target, setTarget] = useState('');
  const [options, setOptions] = useState<SourceOptions>({});
  return (
    <FormDialog
      title="Add a website"
      verb="Add"
      onSubmit={() => addAndShow({ target, options: tidied(options) })}
      onClose={onClose}
    >
      <TextField
        label="Address"
        placeholder="example.org/docs"
        hint="Dowser crawls the pages under this address, and obeys the site’s robots.txt."
        isRequired
        autoFocus
        value={target}
        onChange={setTarget}
      />
      <Disclosure className="disclosure">
        <Button slot="trigger" className="button" data-look="link">
          <ChevronRight /> Options
        </Button>
        <DisclosurePanel>
          <div className="fields">
            <OptionFields kind="site" options={options} onChange={setOptions} />
          </div>
        </DisclosurePanel>
      </Disclosure>
    </FormDialog>
  );
}

function AddByPath({
  title,
  as,
  onClose,
  children,
}: Props & { title: string; as?: 'links' | 'records'; children: ReactNode }): ReactNode {
  const [target, setTarget] = useState('');
  return (
    <FormDialog title={title} verb="Add" onSubmit={() => addAndShow({ target, as })} onClose={onClose}>
      <p>{children}</p>
      <PathField label="Path" kind={as ?? 'folder'} value={target} onChange={setTarget} />
    </FormDialog>
  );
}

export function AddPath(props: Props): ReactNode {
  return (
    <AddByPath title="Add a folder or file" {...props}>
      Give its whole path on the computer that Dowser runs on.
    </AddByPath>
  );
}

export function AddLinks(props: Props): ReactNode {
  return (
    <AddByPath title="Add bookmarks or links" as="links" {...props}>
      Use a browser’s exported bookmarks, or a text file with an address a line. Dowser fetches those pages and follows
      no links.
    </AddByPath>
  );
}

export function AddRecords(props: Props): ReactNode {
  return (
    <AddByPath title="Add records" as="records" {...props}>
      Each line of a JSON Lines file becomes a document, from its <code>id</code>, <code>title</code>, <code>text</code>{' '}
      and <code>url</code>.
    </AddByPath>
  );
}
