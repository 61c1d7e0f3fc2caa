import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import type { Progress } from '../../core/api/sources.ts';
import { isBusy, type SourceStatus } from '../../core/api/status.ts';
import { Figures } from '../ui/Figures.tsx';
import { formatDuration, formatNumber } from '../ui/format.ts';
import { Meter } from '../ui/Meter.tsx';
import { Trail } from '../ui/Trail.tsx';
import { RATE_SPAN_MS, ratesOf } from './rates.ts';

const CURRENT_SHOWN = 3;
const SHORTEST_SPAN_MS = 15_000;

function RatePlot({ id, unit }: { id: number; unit: string }): ReactNode {
  const samples = ratesOf(id);
  const peak = Math.max(1, ...samples.map(({ rate }) => rate));
  const start = samples[0]?.time ?? 0;
  const span = Math.min(RATE_SPAN_MS, Math.max(SHORTEST_SPAN_MS, (samples.at(-1)?.time ?? 0) - start));
  const points = samples.map(({ time, rate }) => [((time - start) / span) * 100, 100 - (rate / peak) * 92]);
  return (
    <figure className="rate-plot">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={`Rate, in ${unit} a second`}>
        <polygon points={`0,100 ${points.join(' ')} ${points.at(-1)?.[0] ?? 0},100`} />
        <polyline points={points.join(' ')} />
      </svg>
      <figcaption className="note">
        <span>Last {formatDuration(span)}</span>
        <span>Peak {formatNumber(Math.round(peak))} a second</span>
      </figcaption>
    </figure>
  );
}

export function LiveProgress({ source, progress }: { source: SourceStatus; progress: Progress }): ReactNode {
  const { done, queued, skipped, failed, perSecond, secondsLeft, current } = progress;
  const isSite = source.kind === 'site';
  const unit = isSite ? 'pages' : 'files';
  const running = isBusy(source);
  const pace = [
    `${formatNumber(perSecond < 10 ? perSecond : Math.round(perSecond))} ${unit} a second`,
    secondsLeft !== undefined && `about ${formatDuration(secondsLeft * 1000)} left`,
  ];
  return (
    <section className="card live">
      <div className="live-title">
        <h3>{isSite ? 'Crawl' : 'Indexing'}</h3>
        <span className="note">{running ? pace.filter(Boolean).join(' · ') : 'Stopped here for now'}</span>
      </div>
      <ProgressBar aria-label="Progress" value={done} maxValue={Math.max(1, done + queued)}>
        <Meter share={done / (done + queued)} />
      </ProgressBar>
      <Figures
        look="tiles"
        values={{
          [isSite ? 'Fetched' : 'Read']: formatNumber(done),
          Queued: formatNumber(queued),
          Skipped: formatNumber(skipped),
          Failed: formatNumber(failed),
        }}
      />
      {running && <RatePlot id={source.id} unit={unit} />}
      {running && (
        <ul className="live-current" aria-label="Being read now">
          {[...new Set(current)].slice(0, CURRENT_SHOWN).map((location) => (
            <li key={location}>
              <Trail location={location} root={source.location} below />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
