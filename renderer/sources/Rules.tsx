import { type ReactNode, useState } from 'react';
import { isWebLocation } from '../../core/api/locations.ts';
import type { SourceStatus } from '../../core/api/status.ts';
import { connection } from '../connection/connection.ts';
import { AccessButton } from '../help/AccessButton.tsx';
import { Button } from '../ui/Button.tsx';
import { Figures } from '../ui/Figures.tsx';
import { capitalised, counted, formatNumber } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { useSubmission } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/fields.tsx';
import { describeSchedule, ORDERS, SCOPES } from './options.ts';

export function Rules({ source: { kind, location, options, skipped } }: { source: SourceStatus }): ReactNode {
  const isCrawled = isWebLocation(location);
  const leftOut = Object.entries(skipped)
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a);
  return (
    <>
      <section>
        <h3>Rules and schedule</h3>
        <Figures
          look="table"
          values={{
            'Checks for changes': describeSchedule(kind, options.everyMinutes),
            Crawls: isCrawled && SCOPES[options.scope ?? 'folder'],
            Order: options.order && ORDERS[options.order],
            'Also starts from': options.seeds?.length && counted(options.seeds.length, 'address', 'addresses'),
            Depth: isCrawled && options.depth !== undefined && counted(options.depth, 'link'),
            'At most': options.maxPages && counted(options.maxPages, 'page'),
            'Between requests': options.delayMs !== undefined && `${formatNumber(options.delayMs)} ms`,
            Connections: options.connections,
            Rendering: options.render && 'Scripts run in a hidden window',
            'Text in pictures': options.ocrPictures && 'Read with OCR',
            'Leaves out': options.exclude?.join(', '),
            [kind === 'site' ? 'Follows only' : 'Takes in anyway']: options.include?.join(', '),
          }}
        />
      </section>
      {leftOut.length > 0 && (
        <section>
          <h3>Left out by rules</h3>
          <ul className="lines">
            {leftOut.map(([rule, count]) => (
              <li key={rule}>
                <span className="grow">{capitalised(rule)}</span>
                <span className="amount">{formatNumber(count)}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

/** Asks the engine why a path or address is, or is not, in the index. */
export function WhyNot({ source }: { source: SourceStatus }): ReactNode {
  const isSite = source.kind === 'site';
  const [typed, setTyped] = useState('');
  const [reason, setReason] = useState<string>();
  const { failure, submit } = useSubmission(async () => {
    const text = typed.trim();
    if (!text) return setReason(undefined);
    const isWhole = isSite || /^([\\/~]|[a-z]:)/i.test(text);
    setReason((await connection.call('why', { location: isWhole ? text : `${source.location}/${text}` })).reason);
  });
  return (
    <section>
      <h3>Is something missing?</h3>
      <form className="inline-form" onSubmit={submit}>
        <TextField
          label={isSite ? 'Address of a page' : 'Path of a file, whole or from this folder'}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">Ask why</Button>
      </form>
      {failure && <Notice tone="error">{failure}</Notice>}
      {!failure && reason && <Notice actions={!isSite && <AccessButton reason={reason} />}>{reason}</Notice>}
    </section>
  );
}
