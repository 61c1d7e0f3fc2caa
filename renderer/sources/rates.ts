// Each busy source's recent rate. It is noted on every screen, so that the plot is already there when someone looks.
import { isBusy, type Status } from '../../core/api/status.ts';

export const RATE_SPAN_MS = 120_000;

interface Sample {
  time: number;
  rate: number;
}

let rates = new Map<number, Sample[]>();

export function noteRates({ sources }: Status): void {
  const time = Date.now();
  rates = new Map(
    sources.filter(isBusy).map(({ id, progress }) => {
      const recent = ratesOf(id).filter((sample) => time - sample.time < RATE_SPAN_MS);
      return [id, [...recent, { time, rate: progress?.perSecond ?? 0 }]];
    }),
  );
}

export function ratesOf(source: number): Sample[] {
  return rates.get(source) ?? [];
}
