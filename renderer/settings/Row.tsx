import type { ReactNode } from 'react';

export function Row({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="setting">
      <div className="two-lines grow">
        {label}
        <span className="note">{hint}</span>
      </div>
      {children}
    </div>
  );
}
