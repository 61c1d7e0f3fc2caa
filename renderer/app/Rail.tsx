import { ChartNoAxesColumn, CircleQuestionMark, Library, type LucideIcon, Search, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import type { View } from '../../core/api/shell.ts';
import { isBusy, needsAttention } from '../../core/api/status.ts';
import logo from '../../resources/logo.svg';
import { desktop } from '../connection/connection.ts';
import { mayManage, status } from '../connection/state.ts';
import { IconButton } from '../ui/Button.tsx';
import { keyLabels } from '../ui/keys.ts';
import { usePart, useStore } from '../ui/store.ts';
import { perform, view } from './navigation.ts';
import { VIEW_KEYS } from './useWindowKeys.ts';

function Destination({ to, label, icon, dot }: { to: View; label: string; icon: LucideIcon; dot?: string }): ReactNode {
  return (
    <IconButton
      icon={icon}
      label={label}
      title={desktop ? `${label} (${keyLabels(VIEW_KEYS[to]).join(' ')})` : label}
      aria-current={useStore(view) === to ? 'page' : undefined}
      data-dot={dot}
      onClick={() => perform({ name: 'show', view: to })}
    />
  );
}

export function Rail(): ReactNode {
  const dot = usePart(status, (now) => {
    if (now?.sources.some(needsAttention)) return 'warning';
    return now?.sources.some(isBusy) ? 'busy' : undefined;
  });
  return (
    <nav className="rail" aria-label="Screens">
      <img src={logo} alt="Dowser" draggable={false} />
      <Destination to="search" label="Search" icon={Search} />
      <Destination to="sources" label="Sources" icon={Library} dot={dot} />
      <Destination to="index" label="Index" icon={ChartNoAxesColumn} />
      <span className="spacer" />
      <IconButton icon={CircleQuestionMark} label="Help" onClick={() => perform({ name: 'help' })} />
      {useStore(mayManage) && <Destination to="settings" label="Settings" icon={Settings} />}
    </nav>
  );
}
