import { type ComponentType, type ReactNode, useEffect } from 'react';
import { createStore, useStore } from './store.ts';
import { report } from './toast.ts';

interface Deferred<Props> {
  (props: Props): ReactNode;
  /** Loads the code ahead of need. */
  preload(): void;
}

export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}

/**
 * A component whose code loads when it is first shown, which keeps the first bundle small.
 * React's `lazy` would do, but Suspense holds back what has loaded for 300 ms.
 */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>): Deferred<Props> {
  const loaded = createStore<ComponentType<Props> | undefined>(undefined);
  const preload = (): void => void load().then(loaded.set, report);
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each, at a module's top level.
  function Component(props: Props): ReactNode {
    const Loaded = useStore(loaded);
    useEffect(() => {
      // What is already there does not wait for it.
      if (!Loaded) afterPaint(preload);
    }, [Loaded]);
    return Loaded && <Loaded {...props} />;
  }
  return Object.assign(Component, { preload });
}
