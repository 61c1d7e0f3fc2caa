import { type DocumentInfo, type Insights, type Mark, MEMBER_SEPARATOR, type Preview } from '../api/documents.ts';
import { notIndexed } from '../api/errors.ts';
import type { BrowseRequest, PreviewRequest, SearchRequest } from '../api/requests.ts';
import type { LocationCount, SearchResult, WordCount } from '../api/search.ts';
import type { IndexStats } from '../api/status.ts';
import { hasBit } from '../index/bitset.ts';
import type { IndexReader } from '../index/reader.ts';
import { withScratch } from '../index/segment/scratch.ts';
import type { DocumentRef } from '../index/snapshot.ts';
import { browseLocations, browseWords, statsOf } from './browse.ts';
import { insightsOf } from './english/insights.ts';
import { Highlighter } from './present/highlighter.ts';
import { infoOf } from './present/hits.ts';
import { previewOf } from './present/preview.ts';
import { FilterError } from './query/filters.ts';
import { withIrregularForms } from './query/rewrite.ts';
import { allOf, type Node } from './query/tree.ts';
import { Scope, type SearchContext } from './scope.ts';
import { answer, readQuery } from './search.ts';

export type { SearchContext } from './scope.ts';

/** What a query would mark; nothing if it cannot be read. */
function markedBy(scope: Scope, text = '', unfinished = false): Node | undefined {
  try {
    const { clauses } = readQuery(scope, text, unfinished);
    return allOf(withIrregularForms(clauses) ?? clauses);
  } catch (error) {
    if (error instanceof FilterError) return undefined;
    throw error;
  }
}

/** The documents at a location and, if it is a container, those inside it. */
function withMembers(scope: Scope, location: string): DocumentRef[] {
  const { snapshot } = scope;
  const own = scope.locate(location);
  const item =
    snapshot.item(location)?.id ?? (own[0] && snapshot.parts[own[0].part].segment.column('item').get(own[0].doc));
  const isWhole = snapshot.item(location) !== undefined;
  const members = snapshot.parts.flatMap((live, part) =>
    live
      .documentsOf(new Set([item]))
      .filter((doc) => hasBit(scope.visible[part], doc) && !own.some((ref) => ref.part === part && ref.doc === doc))
      .filter((doc) => isWhole || live.segment.labels.get(doc).location.startsWith(location + MEMBER_SEPARATOR))
      .map((doc) => ({ part, doc })),
  );
  return [...own, ...members];
}

/** Answers every question about the index. Each call sees the newest commit. */
export class Searcher {
  constructor(private readonly reader: IndexReader) {}

  search(request: SearchRequest, context: SearchContext = {}): SearchResult {
    // The same clock as `performance.now`, which takes milliseconds to load.
    const started = process.uptime();
    const result = this.ask(context, (scope) => answer(scope, request)) as SearchResult;
    result.tookMs = (process.uptime() - started) * 1000;
    return result;
  }

  describe(location: string, context: SearchContext = {}): DocumentInfo | null {
    return this.ask(context, (scope) => scope.locate(location).map((ref) => infoOf(scope, ref))[0] ?? null);
  }

  preview({ location, query, prefix, part }: PreviewRequest, context: SearchContext = {}): Preview {
    return this.ask(context, (scope) =>
      previewOf(scope, scope.locate(location)[0] ?? notIndexed(location), markedBy(scope, query, prefix), part),
    );
  }

  /** The stored text of a document and of all its members. */
  text(location: string, context: SearchContext = {}): { location: string; text: string }[] {
    return this.ask(context, (scope) => {
      const texts = withMembers(scope, location).map(({ part, doc }) => {
        const { segment } = scope.snapshot.parts[part];
        return { location: segment.labels.get(doc).location, text: segment.text(doc).toString() };
      });
      return texts.length > 0 ? texts : notIndexed(location);
    });
  }

  insights(location: string, context: SearchContext = {}): Insights {
    return this.ask(context, (scope) => insightsOf(scope, scope.locate(location)[0] ?? notIndexed(location)));
  }

  /** What a query matches in another copy of a document's text, such as a rendered page's. */
  marks(text: string, query: string, prefix: boolean, location: string): Mark[] {
    return this.ask({}, (scope) => {
      const ref = scope.locate(location)[0] ?? notIndexed(location);
      return new Highlighter(scope, markedBy(scope, query, prefix), []).marks(text, ref);
    });
  }

  words(request: BrowseRequest, context: SearchContext = {}): WordCount[] {
    return this.ask(context, (scope) => browseWords(scope, request));
  }

  locations(request: BrowseRequest, context: SearchContext = {}): LocationCount[] {
    return this.ask(context, (scope) => browseLocations(scope, request));
  }

  stats(context: SearchContext = {}): IndexStats {
    const { bytesOnDisk } = this.reader;
    return this.ask(context, (scope) => statsOf(scope, bytesOnDisk));
  }

  private ask<Result>(context: SearchContext, work: (scope: Scope) => Result): Result {
    return withScratch(() => work(new Scope(this.reader.snapshot(), context)));
  }
}
