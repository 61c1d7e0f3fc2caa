import type { ReactNode } from 'react';
import type { SourceOptions } from '../../core/api/requests.ts';
import type { SourceKind } from '../../core/api/sources.ts';
import { desktop } from '../connection/connection.ts';
import { NumberField, Select, Switch, TextField } from '../widgets/fields.tsx';
import { describeSchedule, ORDERS, SCOPES } from './options.ts';

const HOUR = 60;
const DAY = 24 * HOUR;

interface Props {
  kind: SourceKind;
  options: SourceOptions;
  onChange(options: SourceOptions): void;
}

export function OptionFields({ kind, options, onChange }: Props): ReactNode {
  const bind = <Name extends keyof SourceOptions>(name: Name) => ({
    value: options[name],
    onChange: (value: SourceOptions[Name]): void => onChange({ ...options, [name]: value }),
  });
  const lines = (name: 'exclude' | 'include' | 'seeds') => ({
    multiline: true,
    value: options[name]?.join('\n') ?? '',
    onChange: (text: string): void => bind(name).onChange(text.split('\n')),
  });
  // As numbers, an object's keys would be listed before the default.
  const intervals = [...new Set([undefined, HOUR, DAY, 30 * DAY, options.everyMinutes, 0])];
  const schedule = (
    <Select<string>
      label="Check for changes"
      options={Object.fromEntries(intervals.map((minutes) => [`every ${minutes}`, describeSchedule(kind, minutes)]))}
      value={`every ${options.everyMinutes}`}
      onChange={(key) => bind('everyMinutes').onChange(intervals.find((minutes) => key === `every ${minutes}`))}
    />
  );

  if (kind === 'file' || kind === 'records') return schedule;
  if (kind === 'folder') {
    return (
      <>
        <TextField label="Leave out" hint="A pattern a line, such as *.log or drafts/" {...lines('exclude')} />
        <TextField
          label="Take in anyway"
          hint="Patterns that lift a built-in rule, such as .config/ for a hidden folder"
          {...lines('include')}
        />
        {schedule}
        <Switch
          label="Read the text in pictures"
          hint="Slow, so it is done last."
          {...bind('ocrPictures')}
          value={options.ocrPictures ?? false}
        />
      </>
    );
  }
  return (
    <>
      <div className="field-grid">
        <Select<keyof typeof SCOPES>
          label="Crawl"
          options={SCOPES}
          {...bind('scope')}
          value={options.scope ?? 'folder'}
        />
        {schedule}
        <NumberField label="Most pages" placeholder="100,000" minValue={1} {...bind('maxPages')} />
        <NumberField label="Depth, in links" placeholder="No limit" minValue={0} {...bind('depth')} />
        <TextField label="Leave out" hint="A pattern a line, such as */archive/*" {...lines('exclude')} />
        <TextField label="Follow only" hint="Empty follows every link in scope" {...lines('include')} />
        <NumberField
          label="Milliseconds between requests"
          placeholder="Polite default"
          minValue={0}
          {...bind('delayMs')}
        />
        <NumberField label="Connections" placeholder="Default" minValue={1} maxValue={64} {...bind('connections')} />
        <Select<keyof typeof ORDERS>
          label="Order"
          options={ORDERS}
          {...bind('order')}
          value={options.order ?? 'breadth'}
        />
        <TextField label="Also start from" hint="An address a line" {...lines('seeds')} />
      </div>
      {desktop && (
        <Switch
          label="Render pages"
          hint="For pages that are empty without JavaScript. Their scripts run in a hidden window."
          {...bind('render')}
          value={options.render ?? false}
        />
      )}
    </>
  );
}
