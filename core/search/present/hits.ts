import type { DocumentInfo, Mark } from '../../api/documents.ts';
import type { Hit } from '../../api/search.ts';
import { hasBit } from '../../index/bitset.ts';
import type { DocumentRef } from '../../index/snapshot.ts';
import { match, matchesOf } from '../match/matcher.ts';
import type { Piece, Relaxed } from '../query/rewrite.ts';
import type { Scored } from '../rank/best-list.ts';
import type { Scope } from '../scope.ts';
import type { Tier } from '../tier.ts';
import { Highlighter, type Marker, TITLE_START } from './highlighter.ts';
import { Passage } from './passage.ts';
import { snippetOf } from './snippet.ts';

const MAX_LISTED_COPIES = 1000;

export function infoOf({ snapshot }: Scope, { part, doc }: DocumentRef): DocumentInfo {
  const { segment } = snapshot.parts[part];
  const { location, id, title, name } = segment.labels.get(doc);
  return {
    location,
    id: id || undefined,
    title: title || name || id || location,
    type: segment.type(doc),
    source: segment.facts.source.get(doc),
    modified: segment.modified(doc),
    size: segment.facts.size.get(doc),
  };
}

function addMissing(scope: Scope, hits: Hit[], refs: DocumentRef[], { words, lesser }: Relaxed): void {
  const within = matchesOf(scope.snapshot, refs);
  const lackedBy = (pieces: Piece[]): string[][] => {
    const having = pieces.map(({ node }) => match(scope.terms, node, within));
    return refs.map(({ part, doc }) => [
      ...new Set(pieces.filter((_, index) => !hasBit(having[index][part], doc)).map(({ text }) => text)),
    ]);
  };
  const [lacksWords, lacksLesser] = [lackedBy(words), lackedBy(lesser)];
  for (const [index, hit] of hits.entries())
    hit.missing = lacksWords[index].length > 0 ? lacksWords[index] : lacksLesser[index];
}

/** A title's marks and, if it has any, how many words it has. */
function markedTitle(text: string, marker: Marker): { marks: Mark[]; words: number } {
  const title = marker.mayMarkTitle ? new Passage(Buffer.from(text), TITLE_START) : undefined;
  const ranges = title && marker.rangesIn(title);
  return title && ranges?.length
    ? { marks: title.marked(ranges).marks, words: title.starts.length }
    : { marks: [], words: 0 };
}

export interface HitOptions {
  bare?: boolean;
  explain?: boolean;
  /** For partial matches, what they may lack. */
  relaxed?: Relaxed;
}

/** One page of a tier's hits. */
export function hitsOf(scope: Scope, tier: Tier, entries: Scored[], { bare, explain, relaxed }: HitOptions): Hit[] {
  if (entries.length === 0) return [];
  const hits = entries.map((entry) => {
    const hit = infoOf(scope, entry) as Hit;
    hit.score = entry.score;
    hit.partial = relaxed !== undefined;
    return hit;
  });
  if (relaxed) addMissing(scope, hits, entries, relaxed);
  if (explain) for (const [index, parts] of tier.ranker.explain(entries).entries()) hits[index].explanation = parts;
  if (bare) return hits;
  const highlighter = new Highlighter(scope, tier.node, entries);
  for (const [index, ref] of entries.entries()) {
    const hit = hits[index];
    const { segment } = scope.snapshot.parts[ref.part];
    const marker = highlighter.inText(ref, true);
    const { marks, words: titleWords } = markedTitle(hit.title, marker);
    hit.titleMarks = marks;
    hit.snippet = snippetOf(segment, ref.doc, titleWords, marker);
    if (hit.snippet.marks.length === 0 && highlighter.hasBegunWord)
      hit.snippet = snippetOf(segment, ref.doc, titleWords, highlighter.inText(ref));
    hit.copies = tier.folded.copies
      .find((set) => set[0].doc === ref.doc && set[0].part === ref.part)
      ?.slice(1, MAX_LISTED_COPIES + 1)
      .map(({ location }) => location);
  }
  return hits;
}
