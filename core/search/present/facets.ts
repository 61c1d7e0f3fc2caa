import { DOCUMENT_TYPES } from '../../api/documents.ts';
import { filterText } from '../../api/filters.ts';
import type { Facets, FacetValue } from '../../api/search.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import { lowestBit } from '../../text/bits.ts';
import { type Range, readPeriod } from '../query/ranges.ts';
import type { Folded } from '../rank/copies.ts';
import type { Copy } from '../rank/copy-sets.ts';
import type { Scope } from '../scope.ts';

/** Each counts what its filter finds, so the recent ones overlap. */
const RECENT = [
  { label: 'Today', value: 'today' },
  { label: 'Past week', value: '7d' },
  { label: 'Past month', value: '30d' },
  { label: 'Past year', value: '1y' },
];
const PERIODS = [...RECENT, { label: 'Older', value: '>1y' }].map(({ label, value }) => ({
  label,
  filter: filterText('modified', value),
}));
const TYPE_FILTERS = DOCUMENT_TYPES.map((type) => filterText('type', type));

/** How a facet counts the values of a column. Values between two of one class must be of that class too. */
interface Counting {
  column: 'source' | 'type' | 'modified';
  ofCopy(copy: Copy): number;
  classOf(value: number): number;
  /** The facet's values that a class counts for. */
  bucketsOf(valueClass: number): number[];
}

const BY_VALUE = { classOf: (value: number) => value, bucketsOf: (value: number) => [value] };
const BY_SOURCE: Counting = { column: 'source', ofCopy: ({ source }) => source, ...BY_VALUE };
const BY_TYPE: Counting = { column: 'type', ofCopy: ({ type }) => type, ...BY_VALUE };

/** A class is the time between two neighbouring edges of periods. */
function byPeriod(now: Date): Counting {
  const ranges = RECENT.map(({ value }) => readPeriod(value, now) as Range);
  ranges.push({ min: -Infinity, max: ranges[ranges.length - 1].min });
  // A date of 0 is no date, and is in no period.
  const edges = Float64Array.of(0, 1, ...ranges.map(({ min }) => min), ...ranges.map(({ max }) => max)).sort();
  return {
    column: 'modified',
    ofCopy: ({ modified }) => modified,
    classOf(seconds) {
      let edge = 0;
      while (edges[edge + 1] <= seconds * 1000) edge++;
      return edge;
    },
    bucketsOf: (edge) =>
      [...ranges.keys()].filter(
        (at) => edges[edge] !== 0 && edges[edge] >= ranges[at].min && edges[edge] < ranges[at].max,
      ),
  };
}

function countsOf(
  { parts }: Snapshot,
  { kept, counts: sizes, copies }: Folded,
  { column, ofCopy, classOf, bucketsOf }: Counting,
): number[] {
  const counts: number[] = [];
  const add = (buckets: number[], count: number): void => {
    for (const bucket of buckets) counts[bucket] = (counts[bucket] ?? 0) + count;
  };
  const inClass: number[] = [];
  for (let part = 0; part < parts.length; part++) {
    if (sizes[part] === 0) continue;
    const { segment } = parts[part];
    const bits = kept[part];
    const { min, max } = segment.header.columns[column];
    let current = classOf(min);
    let run = current === classOf(max) ? sizes[part] : 0;
    const values = current === classOf(max) ? undefined : segment.column(column);
    for (let i = 0, previous = min; values && i < bits.length; i++) {
      for (let word = bits[i]; word !== 0; word &= word - 1, run++) {
        const value = values.get((i << 5) | lowestBit(word));
        if (value === previous) continue;
        inClass[current] = (inClass[current] ?? 0) + run;
        previous = value;
        current = classOf(value);
        run = 0;
      }
    }
    inClass[current] = (inClass[current] ?? 0) + run;
  }
  for (const [valueClass, count] of inClass.entries()) if (count) add(bucketsOf(valueClass), count);
  // A filter finds a set of copies by any of them, so the set counts once wherever one of them does.
  for (const set of copies) {
    const first = ofCopy(set[0]);
    let others = 1;
    while (others < set.length && (ofCopy(set[others]) === first || classOf(ofCopy(set[others])) === classOf(first)))
      others++;
    if (others === set.length) continue;
    add(bucketsOf(classOf(first)), -1);
    add([...new Set(set.flatMap((copy) => bucketsOf(classOf(ofCopy(copy)))))], 1);
  }
  return counts;
}

function present(values: FacetValue[]): FacetValue[] {
  return values.filter(({ count }) => count > 0);
}

function mostFirst(values: FacetValue[]): FacetValue[] {
  return present(values).sort((a, b) => b.count - a.count);
}

export function facetsOf(scope: Scope, matches: Folded, now: Date): Facets {
  const sources = countsOf(scope.snapshot, matches, BY_SOURCE);
  const types = countsOf(scope.snapshot, matches, BY_TYPE);
  const dates = countsOf(scope.snapshot, matches, byPeriod(now));
  return {
    source: mostFirst(
      scope.sources.map(({ id, location }) => ({
        label: location,
        count: sources[id] ?? 0,
        filter: filterText('source', location),
      })),
    ),
    type: mostFirst(DOCUMENT_TYPES.map((label, at) => ({ label, count: types[at] ?? 0, filter: TYPE_FILTERS[at] }))),
    date: present(PERIODS.map(({ label, filter }, at) => ({ label, count: dates[at] ?? 0, filter }))),
  };
}
