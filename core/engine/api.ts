// The contract, method by method. Only what a search needs is imported up front.
import type { Api } from '../api/contract.ts';
import { notIndexed, UserError } from '../api/errors.ts';
import type { Source } from '../api/status.ts';
import type { SearchContext } from '../search/searcher.ts';
import type { PersonalHistory } from './data/history.ts';
import type { Opened } from './reading/view.ts';
import type { Runtime } from './runtime.ts';
import type { Audience } from './types.ts';

export function buildApi(runtime: Runtime, { only, visitor }: Audience): Api {
  const { data, histories } = runtime;
  const history = (): PersonalHistory => histories.of(visitor);
  const read = <Result>(look: (opened: Opened, context: SearchContext) => Result | Promise<Result>): Promise<Result> =>
    runtime.read((opened) => {
      const sources = only ? opened.sources.filter(({ id }) => only.includes(id)) : opened.sources;
      return look({ ...opened, sources }, { sources, only, opened: history().opened() });
    });
  const change: Runtime['change'] = (name, input) => (only ? refuse() : runtime.change(name, input));

  return {
    search: (request) => read(({ searcher }, context) => searcher.search(request, context)),
    describe: ({ location }) => read(({ searcher }, context) => searcher.describe(location, context)),
    preview: (request) => read(({ searcher }, context) => searcher.preview(request, context)),
    insights: ({ location }) => read(({ searcher }, context) => searcher.insights(location, context)),
    words: (request) => read(({ searcher }, context) => searcher.words(request, context)),
    locations: (request) => read(({ searcher }, context) => searcher.locations(request, context)),
    stats: () => read(({ searcher }, context) => searcher.stats(context)),
    status: () => runtime.status(only),
    pageImage: (request) => runtime.pageImage(request, only),
    async links({ location }) {
      const { pageLinks } = await import('../crawl/reports.ts');
      return read(({ searcher, reader }, context) => {
        const document = searcher.describe(location, context);
        return document ? pageLinks(reader, document.source, location) : { incoming: [], outgoing: [] };
      });
    },
    async linkMap({ source, limit }) {
      const { linkMap } = await import('../crawl/reports.ts');
      return read((opened) => linkMap(opened.reader, sourceIn(opened, source).id, limit));
    },
    async problems({ source }) {
      const { problemsOf } = await import('./reading/status.ts');
      return read((opened) => problemsOf(opened.reader, sourceIn(opened, source)));
    },

    async history() {
      const { recent, saved, favourites } = history().read();
      return { recent, saved, favourites };
    },
    async noteOpened({ query, location }) {
      if (data.settings.read().keepHistory) history().noteOpened(query, location);
    },
    clearHistory: async () => history().clear(),
    setSaved: async ({ query, saved }) => history().setSaved(query, saved),
    async setFavourite({ location, favourite }) {
      const document = await read(({ searcher }, context) => searcher.describe(location, context));
      if (favourite && !document) notIndexed(location);
      history().setFavourite(location, favourite ? document?.title : undefined);
    },

    addSource: (request) => change('addSource', request),
    editSource: (edit) => change('editSource', edit),
    async removeSource({ source }) {
      const traces = await read(({ searcher }) =>
        histories.owner.locations().filter((location) => searcher.describe(location, { only: [source] })),
      );
      try {
        await change('removeSource', { source });
      } finally {
        // It may be gone although clearing the disk failed.
        if (!data.sources.read().sources.some(({ id }) => id === source)) histories.owner.forget(new Set(traces));
      }
    },
    update: (request) => change('update', request),
    settled: (request) => change('settled', request),
    setPaused: (request) => change('setPaused', request),
    cancelCrawl: (request) => change('cancelCrawl', request),
    compact: () => change('compact', undefined),
    async rebuild() {
      await change('rebuild', { generation: data.store.read().generation, damaged: false });
      // Lets go of the old file, whose room the new one may need.
      await read(() => {});
    },
    async why({ location }) {
      if (only) return refuse();
      const { why } = await import('./reading/why.ts');
      return read((opened) => why(data, opened, location));
    },
    async check() {
      const { checkIndex } = await import('../index/check.ts');
      const { checkSite } = await import('../crawl/check.ts');
      return read(({ reader, sources }) => [
        ...checkIndex(reader),
        ...sources.flatMap(({ id, kind, location }) => {
          const fault = kind === 'site' && checkSite(reader, id);
          return fault ? `The crawl of ${location}: ${fault}.` : [];
        }),
      ]);
    },
    settings: async () => data.settings.read(),
    async changeSettings(changes) {
      const settings = await change('changeSettings', changes);
      if (changes.keepHistory === false) histories.owner.clear();
      return settings;
    },
  };
}

function refuse(): Promise<never> {
  return Promise.reject(new UserError('Only the owner of this index can do that.'));
}

function sourceIn({ sources }: Opened, id: number): Source {
  const source = sources.find((each) => each.id === id);
  if (!source) throw new UserError('There is no such source.');
  return source;
}
