import type { ReactNode } from 'react';

/** Labelled values, as tiles or as a plain table. Those without a value are left out. */
export function Figures({ look, values }: { look: 'tiles' | 'table'; values: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className={`figure-${look}`}>
      {Object.entries(values)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
