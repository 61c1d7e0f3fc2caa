import './welcome.css';
import { Check, Download, FileText, FolderPlus, Lock, type LucideIcon, Monitor } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { CheckboxButton, CheckboxField, CheckboxGroup } from 'react-aria-components';
import type { SuggestedFolder } from '../../core/api/shell.ts';
import logo from '../../resources/logo.svg';
import { perform } from '../app/navigation.ts';
import { desktop } from '../connection/connection.ts';
import { mayManage } from '../connection/state.ts';
import { AccessButton } from '../help/AccessButton.tsx';
import { addPaths, addSource } from '../sources/add.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useStore } from '../ui/store.ts';
import { attempt, report } from '../ui/toast.ts';
import { useSubmission } from '../ui/useSubmission.ts';
import { TextField } from '../widgets/fields.tsx';

const ICONS: Record<SuggestedFolder['name'], LucideIcon> = {
  Documents: FileText,
  Desktop: Monitor,
  Downloads: Download,
};

function FolderChoice({ name, path }: SuggestedFolder): ReactNode {
  const Icon = ICONS[name];
  return (
    <CheckboxField value={path}>
      <CheckboxButton className="folder-choice">
        <Icon />
        {name}
        <span className="tick">
          <Check />
        </span>
      </CheckboxButton>
    </CheckboxField>
  );
}

function Choices(): ReactNode {
  const [suggested, setSuggested] = useState<SuggestedFolder[]>([]);
  const [ticked, setTicked] = useState<string[]>([]);
  const [address, setAddress] = useState('');
  useEffect(() => {
    desktop?.suggestedFolders().then(setSuggested, report);
  }, []);

  // This screen goes with the first source. So the address comes first: a mistake in it can still be mended here.
  async function start(folders: string[]): Promise<void> {
    if (address.trim()) await addSource({ target: address.trim() });
    else if (folders.length === 0) throw new Error('Choose a folder, or type the address of a website.');
    await addPaths(folders).catch(report);
  }
  const { busy, failure, submit } = useSubmission(() => start(ticked));

  async function pick(): Promise<void> {
    if (!desktop) return perform({ name: 'add-folder' });
    const picked = await desktop.pickFolders();
    if (picked.length > 0) await start([...ticked, ...picked]);
  }

  return (
    <form className="welcome-form" onSubmit={submit}>
      {suggested.length > 0 && (
        <CheckboxGroup className="folder-choices" aria-label="Usual folders" value={ticked} onChange={setTicked}>
          {suggested.map((folder) => (
            <FolderChoice key={folder.name} {...folder} />
          ))}
        </CheckboxGroup>
      )}
      <Button className="button folder-picker" icon={FolderPlus} onClick={attempt(pick)}>
        Choose a folder{desktop && <span className="note">or drop one on this window</span>}
      </Button>
      <TextField label="Website" placeholder="example.org/docs" value={address} onChange={setAddress} />
      {failure && (
        <Notice tone="error" actions={<AccessButton reason={failure} />}>
          {failure}
        </Notice>
      )}
      <Button type="submit" look="primary" aria-disabled={busy}>
        {busy ? 'Checking…' : 'Start indexing'}
      </Button>
    </form>
  );
}

export function Welcome(): ReactNode {
  const manages = useStore(mayManage);
  return (
    <div className="welcome">
      <img src={logo} alt="" draggable={false} />
      <h1>{manages ? 'What should Dowser search?' : 'Nothing to search yet'}</h1>
      <p className="lead">
        {manages
          ? 'One box for your folders and the websites you choose.'
          : 'Whoever runs this server has not added a folder or website.'}
      </p>
      {manages && <Choices />}
      {desktop && (
        <p className="note promise">
          <Lock /> Nothing is read until you ask, and the index stays on this computer.
        </p>
      )}
    </div>
  );
}
