import { type ReactNode, useState } from 'react';
import type { Source } from '../../core/api/status.ts';
import { connection } from '../connection/connection.ts';
import { nameOf } from '../ui/locations.ts';
import { FormDialog } from '../widgets/Dialog.tsx';
import { OptionFields } from './OptionFields.tsx';
import { tidied } from './options.ts';
import { PathField } from './PathField.tsx';

export function EditSource({ source, onClose }: { source: Source; onClose(): void }): ReactNode {
  const [location, setLocation] = useState(source.location);
  const [options, setOptions] = useState(source.options);
  const save = (): Promise<unknown> =>
    connection.call('editSource', {
      source: source.id,
      location: location === source.location ? undefined : location,
      options: tidied(options),
    });
  return (
    <FormDialog title={`Edit ${nameOf(source.location)}`} verb="Save" onSubmit={save} onClose={onClose}>
      {source.kind !== 'site' && (
        <PathField
          label="Location, if it has moved"
          kind={source.kind === 'folder' ? 'folder' : 'any'}
          value={location}
          onChange={setLocation}
        />
      )}
      <OptionFields kind={source.kind} options={options} onChange={setOptions} />
    </FormDialog>
  );
}
