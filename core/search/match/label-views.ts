import { isWebLocation, readableUrl } from '../../api/locations.ts';
import type { Label } from '../../index/segment/labels.ts';
import type { Segment } from '../../index/segment/segment.ts';
import { isAscii } from '../../text/fold.ts';
import { foldPath } from '../query/filters.ts';

type View = 'name' | 'location' | 'sortName';
type Reader = (doc: number) => string;

const VIEWS: Record<View, { textOf(label: Label): string; fold(text: string): string }> = {
  name: { textOf: ({ name }) => name, fold: foldPath },
  location: { textOf: ({ location }) => (isWebLocation(location) ? readableUrl(location) : location), fold: foldPath },
  sortName: {
    textOf: ({ name, title, location }) => (isWebLocation(location) ? title || name : name || title) || location,
    fold: (text) => text,
  },
};

/** Loading all is worth it when one document in this many is asked for. */
const FAIR_SHARE = 16;
/** Texts are kept joined in runs, since a string for each would keep the collector busy. */
const RUN = 256;

function loadAll(segment: Segment, view: View): Reader {
  const runs: string[] = [];
  const starts = new Int32Array(segment.documents + 1);
  const { textOf, fold } = VIEWS[view];
  for (let first = 0; first < segment.documents; first += RUN) {
    const written = segment.labels.range(first, first + RUN).map(textOf);
    const joined = written.join('');
    // Folding keeps the length of ASCII, so a run of it is folded in one step.
    const isPlain = isAscii(joined);
    const texts = isPlain ? written : written.map(fold);
    for (let i = 0, at = 0; i < texts.length; at += texts[i++].length) starts[first + i] = at;
    runs.push(isPlain ? fold(joined) : texts.join(''));
  }
  return (doc) => {
    const isLast = doc % RUN === RUN - 1 || doc === segment.documents - 1;
    return runs[Math.floor(doc / RUN)].slice(starts[doc], isLast ? undefined : starts[doc + 1]);
  };
}

const loaded = new WeakMap<Segment, Partial<Record<View, Reader>>>();

/** Reads one view of documents' labels. When `count` of them is a fair share, all are loaded and kept. */
export function labelView(segment: Segment, view: View, count: number): Reader {
  const views = loaded.get(segment) ?? {};
  const { textOf, fold } = VIEWS[view];
  if (!views[view] && count * FAIR_SHARE < segment.documents) return (doc) => fold(textOf(segment.labels.get(doc)));
  views[view] ??= loadAll(segment, view);
  loaded.set(segment, views);
  return views[view];
}
