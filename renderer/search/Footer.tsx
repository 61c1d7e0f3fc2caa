import type { ReactNode } from 'react';
import { isBusy } from '../../core/api/status.ts';
import { perform } from '../app/navigation.ts';
import { status } from '../connection/state.ts';
import { activityOf } from '../sources/state.ts';
import { Button } from '../ui/Button.tsx';
import { KeyCaps } from '../ui/KeyCaps.tsx';
import { usePart } from '../ui/store.ts';
import { attempt } from '../ui/toast.ts';
import type { Action } from './actions.ts';
import { keepsFocus } from './Option.tsx';

export const HELP: Action = { label: 'Keys and syntax', run: () => perform({ name: 'help' }) };

function Activity(): ReactNode {
  const activity = usePart(status, activityOf);
  const isWorking = usePart(status, (now) => now?.sources.some(isBusy));
  return (
    activity && (
      <Button
        look="quiet"
        className="button activity"
        data-working={isWorking || undefined}
        onClick={() => perform({ name: 'show', view: 'sources' })}
      >
        <span className="clip">{activity}</span>
      </Button>
    )
  );
}

export function Footer({ hints, children }: { hints: Action[]; children: ReactNode }): ReactNode {
  return (
    <footer className="footer">
      <span className="tally" role="status">
        {children}
      </span>
      <Activity />
      <span className="spacer" />
      {hints.map(({ label, keys, run }) => (
        <Button
          key={label}
          look="quiet"
          className="button hint"
          tabIndex={keys ? -1 : 0}
          onClick={attempt(() => run())}
          {...keepsFocus}
        >
          {label}
          {keys && <KeyCaps keys={keys} />}
        </Button>
      ))}
    </footer>
  );
}
