import type { ReactNode } from 'react';

/** A bar beside a figure that says the same in words. */
export function Meter({ share }: { share: number }): ReactNode {
  return (
    <span className="meter" aria-hidden>
      <span style={{ width: `${Math.min(1, share || 0) * 100}%` }} />
    </span>
  );
}
