import { type ReactNode, useRef } from 'react';
import { Popover } from 'react-aria-components';
import { Menu } from '../widgets/Menu.tsx';
import type { Action } from './actions.ts';

interface Props {
  at: { x: number; y: number };
  actions: Action[];
  onClose(): void;
}

export function ActionMenu({ at, actions, onClose }: Props): ReactNode {
  const anchor = useRef<HTMLSpanElement>(null);
  return (
    <>
      <span ref={anchor} style={{ position: 'fixed', left: at.x, top: at.y }} />
      <Popover
        className="popover"
        aria-label="Actions"
        triggerRef={anchor}
        placement="bottom start"
        offset={2}
        isOpen
        onOpenChange={onClose}
      >
        <Menu label="Actions" choices={actions} onClose={onClose} />
      </Popover>
    </>
  );
}
