import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'danger' | 'quiet' | 'link';
  icon?: LucideIcon;
}

export function Button({ look = 'plain', icon: Icon, children, ...rest }: Props): ReactNode {
  return (
    <button type="button" className="button" data-look={look} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string; icon: LucideIcon }): ReactNode {
  return <Button look="quiet" className="button icon-button" aria-label={label} title={label} {...rest} />;
}
