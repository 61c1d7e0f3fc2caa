import type { ReactNode } from 'react';
import { dialog } from '../app/navigation.ts';
import { isLauncher } from '../connection/connection.ts';
import { Button } from '../ui/Button.tsx';

/** Offers help where `reason` says that the system refused access, and is absent otherwise. */
export function AccessButton({ reason = '' }: { reason?: string }): ReactNode {
  if (isLauncher || !/permission to read/i.test(reason)) return null;
  return <Button onClick={() => dialog.set('access')}>How to grant access</Button>;
}
