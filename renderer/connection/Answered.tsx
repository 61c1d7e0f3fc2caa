import type { ReactNode } from 'react';
import { Notice } from '../ui/Notice.tsx';
import { useEngineDown } from './state.ts';
import type { Answer } from './useCall.ts';
import { Waiting } from './Waiting.tsx';

/** Shows a call's value, its failure, or that it is on its way. */
export function Answered<Value>({
  answer,
  children,
}: {
  answer: Answer<Value>;
  children(value: Value): ReactNode;
}): ReactNode {
  const isDown = useEngineDown();
  if (answer.failure) return isDown ? <Waiting /> : <Notice tone="error">{answer.failure}</Notice>;
  return answer.value === undefined ? <p className="loading">Loading…</p> : children(answer.value);
}
