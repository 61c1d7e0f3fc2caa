import type { ReactNode } from 'react';
import { isWebLocation } from '../../core/api/locations.ts';
import type { SourceStatus } from '../../core/api/status.ts';
import { Figures } from '../ui/Figures.tsx';
import { capitalised, counted, formatNumber } from '../ui/format.ts';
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
