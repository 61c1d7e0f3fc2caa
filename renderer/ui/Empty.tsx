import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

/** Fills a pane that has nothing to show, and says why. */
export function Empty({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="empty">
      <Icon className="empty-icon" />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
