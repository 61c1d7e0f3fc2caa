import type { ReactNode } from 'react';
import { focusBox } from '../app/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { KEYS, useKeys } from './actions.ts';
import { changedWords } from './query.ts';
import { literalQuery } from './session.ts';

/** It comes and goes from key to key, so it sits at the end of the box, where it moves nothing. */
export function Correction({ typed, corrected }: { typed: string; corrected: string }): ReactNode {
  function searchAsTyped(): void {
    literalQuery.set(typed);
    focusBox();
  }
  useKeys([{ keys: KEYS.literal, run: searchAsTyped }]);
  return (
    <p className="correction" role="status">
      <span className="clip" title={corrected}>
        Corrected to <strong dir="auto">{changedWords(typed, corrected)}</strong>
      </span>
      <Button look="link" onClick={searchAsTyped}>
        Search as typed
      </Button>
    </p>
  );
}
