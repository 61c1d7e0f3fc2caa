import { Check, CircleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { AccessButton } from '../help/AccessButton.tsx';
import { IconButton } from '../ui/Button.tsx';
import { useStore } from '../ui/store.ts';
import { toast } from '../ui/toast.ts';
import { query } from './navigation.ts';

const NEWS_MS = 2_500;
const FAILURE_MS = 15_000;

export function Toast(): ReactNode {
  const shown = useStore(toast);
  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(() => toast.set(undefined), shown.failed ? FAILURE_MS : NEWS_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  // It covers results, so it goes when the user moves on to another search.
  useEffect(() => query.subscribe(() => toast.get()?.failed && toast.set(undefined)), []);

  return (
    <div className="toast-place" aria-live="polite">
      {shown && (
        <div className="toast" role={shown.failed ? 'alert' : undefined}>
          {shown.failed ? <CircleAlert /> : <Check />}
          <p>{shown.text}</p>
          {shown.failed && <AccessButton reason={shown.text} />}
          {shown.failed && <IconButton icon={X} label="Dismiss" onClick={() => toast.set(undefined)} />}
        </div>
      )}
    </div>
  );
}
