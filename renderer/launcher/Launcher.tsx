import type { ReactNode } from 'react';
import { Notices } from '../app/Notices.tsx';
import { Toast } from '../app/Toast.tsx';
import { useWindowKeys } from '../app/useWindowKeys.ts';
import { Search } from '../search/Search.tsx';

/** The small window that the global shortcut opens over any app. */
export function Launcher(): ReactNode {
  useWindowKeys();
  return (
    <main className="launcher">
      <Notices />
      <Search />
      <Toast />
    </main>
  );
}
