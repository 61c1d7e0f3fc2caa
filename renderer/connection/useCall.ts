import { startTransition, useEffect, useState } from 'react';
import type { MethodName } from '../../core/api/contract.ts';
import { useStore } from '../ui/store.ts';
import { messageOf } from '../ui/toast.ts';
import { connection, type Input, type Output } from './connection.ts';
import { edition } from './state.ts';

export interface Answer<Value> {
  value?: Value;
  failure?: string;
  /** The value or failure is still that of an earlier input. */
  waiting: boolean;
}

/**
 * Calls a method, and again when the input changes or the index does; `renewal` takes the index's place in that.
 * The old answer stays until the new one is there, and a late one is dropped.
 */
export function useCall<Name extends MethodName>(
  method: Name,
  input: Input<Name>,
  renewal?: unknown,
): Answer<Output<Name>> {
  const question = JSON.stringify([input]);
  const latest = useStore(edition);
  const [answer, setAnswer] = useState<{ question?: string; value?: Output<Name>; failure?: string }>({});

  // biome-ignore lint/correctness/useExhaustiveDependencies: `question` stands for `input`.
  useEffect(() => {
    let wanted = true;
    const take = (next: typeof answer): void => {
      if (wanted) startTransition(() => setAnswer({ question, ...next }));
    };
    connection.call(method, input).then(
      (value) => take({ value }),
      (error) => take({ failure: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [method, question, renewal ?? latest]);

  return { value: answer.value, failure: answer.failure, waiting: answer.question !== question };
}
