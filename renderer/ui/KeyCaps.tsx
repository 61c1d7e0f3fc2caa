import type { ReactNode } from 'react';
import { keyLabels } from './keys.ts';

export function KeyCaps({ keys }: { keys: string }): ReactNode {
  return (
    <span className="key-caps">
      {keyLabels(keys).map((label) => (
        <kbd key={label}>{label}</kbd>
      ))}
    </span>
  );
}
