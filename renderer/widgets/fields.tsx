import './widgets.css';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';

interface Field<Value> {
  label: string;
  hint?: string;
  value: Value;
  onChange(value: Value): void;
}

function Hint({ text }: { text?: string }): ReactNode {
  return (
    text && (
      <Aria.Text slot="description" className="note">
        {text}
      </Aria.Text>
    )
  );
}

interface TextProps extends Field<string> {
  placeholder?: string;
  multiline?: boolean;
  isRequired?: boolean;
  autoFocus?: boolean;
}

export function TextField({ label, hint, placeholder, multiline, ...field }: TextProps): ReactNode {
  const Control = multiline ? Aria.TextArea : Aria.Input;
  return (
    <Aria.TextField className="field" autoComplete="off" spellCheck="false" {...field}>
      <Aria.Label>{label}</Aria.Label>
      <Control className="input" placeholder={placeholder} />
      <Hint text={hint} />
      <Aria.FieldError className="field-error" />
    </Aria.TextField>
  );
}

interface NumberProps extends Field<number | undefined> {
  placeholder: string;
  minValue: number;
  maxValue?: number;
}

/** A whole number, or nothing for the default. */
export function NumberField({ label, hint, placeholder, value, onChange, ...range }: NumberProps): ReactNode {
  return (
    <Aria.NumberField
      className="field"
      step={1}
      value={value ?? Number.NaN}
      onChange={(number) => onChange(Number.isNaN(number) ? undefined : number)}
      {...range}
    >
      <Aria.Label>{label}</Aria.Label>
      <Aria.Input className="input" placeholder={placeholder} />
      <Hint text={hint} />
    </Aria.NumberField>
  );
}

export function Select<Value extends string>(props: Field<Value> & { options: Record<Value, string> }): ReactNode {
  return (
    <Aria.Select className="field" value={props.value} onChange={(key) => props.onChange(key as Value)}>
      <Aria.Label>{props.label}</Aria.Label>
      <Aria.Button className="input select">
        <Aria.SelectValue className="clip">{({ selectedText }) => selectedText}</Aria.SelectValue>
        <ChevronDown className="chevron" />
      </Aria.Button>
      <Hint text={props.hint} />
      <Aria.Popover className="popover" offset={4}>
        <Aria.ListBox className="menu">
          {Object.entries<string>(props.options).map(([id, label]) => (
            <Aria.ListBoxItem key={id} id={id} textValue={label} className="menu-item">
              <Check className="menu-check" />
              {label}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  );
}

export function Switch({ label, hint, value, onChange }: Field<boolean>): ReactNode {
  return (
    <Aria.SwitchField className="switch" isSelected={value} onChange={onChange}>
      <Aria.SwitchButton className="switch-button">
        {label}
        <span className="switch-track" />
      </Aria.SwitchButton>
      <Hint text={hint} />
    </Aria.SwitchField>
  );
}
