import { CornerDownLeft } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { keyLabels } from './keys.ts';

/** The Enter key is drawn, since its sign would have the first results wait for another font. */
export const KeyCaps = memo(function KeyCaps({ keys }: { keys: string }): ReactNode {
  return (
    <span className="key-caps">
      {keyLabels(keys).map((label) => (
        <kbd key={label}>{label === 'Enter' ? <CornerDownLeft role="img" aria-label={label} /> : label}</kbd>
      ))}
    </span>
  );
});
