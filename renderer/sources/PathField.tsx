import type { ReactNode } from 'react';
import type { FileKind } from '../../core/api/shell.ts';
import { desktop } from '../connection/connection.ts';
import { Button } from '../ui/Button.tsx';
import { attempt } from '../ui/toast.ts';
import { TextField } from '../widgets/fields.tsx';

interface Props {
  label: string;
  kind: FileKind | 'folder';
  value: string;
  onChange(path: string): void;
}

/** A path that can be typed or, on the desktop, picked. */
export function PathField({ kind, ...field }: Props): ReactNode {
  async function pick(): Promise<void> {
    const [path] = (await (kind === 'folder' ? desktop?.pickFolders() : desktop?.pickFiles(kind))) ?? [];
    if (path) field.onChange(path);
  }
  return (
    <div className="inline-form">
      <TextField isRequired autoFocus {...field} />
      {desktop && <Button onClick={attempt(pick)}>Choose…</Button>}
    </div>
  );
}
