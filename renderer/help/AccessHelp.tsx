import './help.css';
import type { ReactNode } from 'react';
import { connection, desktop } from '../connection/connection.ts';
import { Button } from '../ui/Button.tsx';
import { attempt } from '../ui/toast.ts';
import { FormDialog } from '../widgets/Dialog.tsx';

const STEPS = {
  darwin: [
    'Open System Settings, then Privacy & Security.',
    'Under Files & Folders, turn the folder on for Dowser. For mail and other protected folders, turn Dowser on under Full Disk Access.',
    'If macOS asks, let it quit and reopen Dowser.',
  ],
  win32: [
    'In File Explorer, right-click the folder and choose Properties, then Security.',
    'Choose Edit, and give your account Read and List folder contents.',
    'For a network share, open it once in File Explorer and sign in.',
  ],
  linux: [
    'In your file manager, open the folder’s Properties, then Permissions.',
    'Let your account read the files and enter the folders. For a folder of your own, “chmod -R u+rX FOLDER” does that.',
    'If the folder is someone else’s, ask them to give you or your group access.',
  ],
};

export function AccessHelp({ onClose }: { onClose(): void }): ReactNode {
  return (
    <FormDialog
      title="How to grant access"
      verb="Check again"
      onSubmit={() => connection.call('update', { retry: true })}
      onClose={onClose}
    >
      <p>The system is keeping Dowser from reading something. What is already in the index stays searchable.</p>
      {desktop ? (
        <ol className="steps selectable">
          {STEPS[desktop.platform].map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      ) : (
        <p>On the server, let the account that runs “dowser serve” read the files and enter the folders.</p>
      )}
      {desktop?.platform === 'darwin' && (
        <Button onClick={attempt(() => desktop?.openAccessSettings())}>Open System Settings</Button>
      )}
    </FormDialog>
  );
}
