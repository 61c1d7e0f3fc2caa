import './widgets.css';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, Button, MenuItem, MenuTrigger, Popover, Text } from 'react-aria-components';
import { KeyCaps } from '../ui/KeyCaps.tsx';
import { attempt } from '../ui/toast.ts';

export interface MenuChoice {
  label: string;
  /** Where labels can repeat. */
  id?: string;
  icon?: LucideIcon;
  /** A count or a few words, after the label. */
  note?: string;
  keys?: string;
  /** Set on every choice of a menu where one is current. */
  checked?: boolean;
  run(): unknown;
}

interface MenuProps {
  label: string;
  choices: MenuChoice[];
  onClose?(): void;
}

export function Menu({ label, choices, onClose }: MenuProps): ReactNode {
  const idOf = (choice: MenuChoice): string => choice.id ?? choice.label;
  const hasCurrent = choices.some((choice) => choice.checked !== undefined);
  return (
    <AriaMenu
      className="menu"
      aria-label={label}
      autoFocus="first"
      shouldFocusWrap
      escapeKeyBehavior="none"
      selectionMode={hasCurrent ? 'single' : 'none'}
      selectedKeys={choices.filter((choice) => choice.checked).map(idOf)}
      onClose={onClose}
    >
      {choices.map(({ icon: Icon, ...choice }) => (
        <MenuItem
          key={idOf(choice)}
          id={idOf(choice)}
          textValue={choice.label}
          className="menu-item"
          onAction={attempt(choice.run)}
        >
          {hasCurrent ? <Check className="menu-check" /> : Icon && <Icon />}
          <Text slot="label" className="clip">
            {choice.label}
          </Text>
          {choice.note && (
            <Text slot="description" className="note">
              {choice.note}
            </Text>
          )}
          {choice.keys && <KeyCaps keys={choice.keys} />}
        </MenuItem>
      ))}
    </AriaMenu>
  );
}

interface ButtonProps {
  label: string;
  look?: 'plain' | 'primary' | 'quiet';
  icon?: LucideIcon;
  /** The current choice, shown in place of the label. */
  value?: string;
  /** Its `Menu`. */
  children: ReactNode;
}

export function MenuButton({ look = 'plain', icon: Icon, value, label, children }: ButtonProps): ReactNode {
  return (
    <MenuTrigger>
      <Button
        className="button menu-button"
        data-look={look}
        data-active={value !== undefined || undefined}
        aria-label={value === undefined ? label : `${label}: ${value}`}
      >
        {Icon && <Icon />}
        <span className="clip">{value ?? label}</span>
        <ChevronDown className="chevron" />
      </Button>
      <Popover className="popover" offset={4}>
        {children}
      </Popover>
    </MenuTrigger>
  );
}
