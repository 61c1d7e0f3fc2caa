import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface Props {
  tone?: keyof typeof ICONS;
  /** Buttons that deal with it. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'info', actions, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <p>{children}</p>
      {actions}
    </div>
  );
}
