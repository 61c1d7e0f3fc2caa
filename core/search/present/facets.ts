import { DOCUMENT_TYPES } from '../../api/documents.ts';
import { filterText } from '../../api/filters.ts';
import type { Facets, FacetValue } from '../../api/search.ts';
import { countBits, listBits } from '../../index/bitset.ts';
import type { Matches } from '../match/matcher.ts';
import { type Range, readDateRange } from '../query/ranges.ts';
import type { Folded } from '../rank/copies.ts';
import type { Scope } from '../scope.ts';

/** Each counts what its filter finds, so the recent ones overlap. */
const PERIODS = [
  { label: 'Today', value: 'today' },
  { label: 'Past week', value: '7d' },
  { label: 'Past month', value: '30d' },
  { label: 'Past year', value: '1y' },
  { label: 'Older', value: '<1y' },
];

type Counted = 'source' | 'type' | 'modified';

/** Tells `add` the values that the matches have in a column, a run of equal ones at a time. */
function tally(
  { snapshot }: Scope,
  matches: Matches,
  docs: Int32Array[],
  name: Counted,
  add: (value: number, count: number) => void,
): void {
  for (const [part, bits] of matches.entries()) {
    const { segment } = snapshot.parts[part];
    const { min, max } = segment.header.columns[name];
    if (min === max) {
      add(min, countBits(bits));
      continue;
    }
    docs[part] ??= listBits(bits);
    const list = docs[part];
    if (list.length === 0) continue;
    const column = segment.column(name);
    for (let from = 0, to = 1; from < list.length; from = to++) {
      const value = column.get(list[from]);
      while (to < list.length && column.get(list[to]) === value) to++;
      add(value, to - from);
    }
  }
}

function mostFirst(values: FacetValue[]): FacetValue[] {
  return values.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
}

export function facetsOf(scope: Scope, { kept, copies }: Folded, now: Date): Facets {
  const docs: Int32Array[] = [];
  const ranges = PERIODS.map(({ value }) => readDateRange(value, now) as Range);

  const countsOf = (name: Counted, bucketsOf: (value: number) => number[] = (value) => [value]): number[] => {
    const counts: number[] = [];
    const add = (buckets: number[], count: number): void => {
      for (const bucket of buckets) counts[bucket] = (counts[bucket] ?? 0) + count;
    };
    tally(scope, kept, docs, name, (value, count) => add(bucketsOf(value), count));
    // A filter finds a set of copies by any of them, so the set counts once wherever one of them does.
    for (const set of copies.values()) {
      const [first, ...others] = set.map(({ part, doc }) => scope.snapshot.parts[part].segment.column(name).get(doc));
      if (others.every((value) => value === first)) continue;
      const counted = bucketsOf(first);
      add(
        [...new Set(others.flatMap(bucketsOf))].filter((bucket) => !counted.includes(bucket)),
        1,
      );
    }
    return counts;
  };
  const sources = countsOf('source');
  const types = countsOf('type');
  const dates = countsOf('modified', (seconds) => {
    const periods: number[] = [];
    for (let i = 0; i < ranges.length && seconds !== 0; i++)
      if (seconds * 1000 >= ranges[i].min && seconds * 1000 < ranges[i].max) periods.push(i);
    return periods;
  });
  return {
    source: mostFirst(
      scope.sources.map(({ id, location }) => ({
        label: location,
        count: sources[id] ?? 0,
        filter: filterText('source', location),
      })),
    ),
    type: mostFirst(
      DOCUMENT_TYPES.map((type, index) => ({
        label: type,
        count: types[index] ?? 0,
        filter: filterText('type', type),
      })),
    ),
    date: PERIODS.map(({ label, value }, index) => ({
      label,
      count: dates[index] ?? 0,
      filter: filterText('modified', value),
    })).filter(({ count }) => count > 0),
  };
}
