import { DOCUMENT_TYPES } from '../../api/documents.ts';
import { filterText } from '../../api/filters.ts';
import type { Facets, FacetValue } from '../../api/search.ts';
import { countBits, listBits } from '../../index/bitset.ts';
import type { Matches } from '../match/matcher.ts';
import { type Range, readDateRange } from '../query/ranges.ts';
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

export function facetsOf(scope: Scope, matches: Matches, now: Date): Facets {
  const docs: Int32Array[] = [];
  const countsOf = (name: Counted): number[] => {
    const counts: number[] = [];
    tally(scope, matches, docs, name, (value, count) => {
      counts[value] = (counts[value] ?? 0) + count;
    });
    return counts;
  };
  const sources = countsOf('source');
  const types = countsOf('type');
  const ranges = PERIODS.map(({ value }) => readDateRange(value, now) as Range);
  const dates = ranges.map(() => 0);
  tally(scope, matches, docs, 'modified', (seconds, count) => {
    for (let i = 0; i < ranges.length && seconds !== 0; i++) {
      if (seconds * 1000 >= ranges[i].min && seconds * 1000 < ranges[i].max) dates[i] += count;
    }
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
      count: dates[index],
      filter: filterText('modified', value),
    })).filter(({ count }) => count > 0),
  };
}
