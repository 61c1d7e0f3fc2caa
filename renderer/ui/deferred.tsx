import { type ComponentType, type ReactNode, useEffect } from 'react';
import { createStore, useStore } from './store.ts';
import { report } from './toast.ts';

/**
 * A component whose code loads when it is first shown, which keeps the first bundle small.
 * React's `lazy` would do, but Suspense holds back what has loaded for 300 ms.
 */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = createStore<ComponentType<Props> | undefined>(undefined);
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each, at a module's top level.
  return function Deferred(props: Props): ReactNode {
    const Loaded = useStore(loaded);
    useEffect(() => {
      // After the paint, so that what is already there does not wait for it.
      if (!Loaded) requestAnimationFrame(() => setTimeout(() => load().then(loaded.set, report)));
    }, [Loaded]);
    return Loaded && <Loaded {...props} />;
  };
}
