import { type FormEvent, useState } from 'react';
import { messageOf } from './toast.ts';

interface Submission {
  busy: boolean;
  failure?: string;
  submit(event: FormEvent): void;
}

/** Runs a form's work once at a time, and keeps its failure to show beside the fields. */
export function useSubmission(work: () => Promise<unknown>): Submission {
  const [state, setState] = useState<Omit<Submission, 'submit'>>({ busy: false });
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, failure: messageOf(error) }),
    );
  }
  return { ...state, submit };
}
