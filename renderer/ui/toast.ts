import { createStore } from './store.ts';

export interface Toast {
  text: string;
  failed?: boolean;
}

export const toast = createStore<Toast | undefined>(undefined);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function announce(text: string): void {
  toast.set({ text });
}

export function report(error: unknown): void {
  toast.set({ text: messageOf(error), failed: true });
}

/** Makes an event handler of work that can fail, so that no failure goes unseen. */
export function attempt<Inputs extends unknown[]>(work: (...inputs: Inputs) => unknown): (...inputs: Inputs) => void {
  return async (...inputs) => {
    try {
      await work(...inputs);
    } catch (error) {
      report(error);
    }
  };
}
