// The one contract behind IPC, HTTP, MCP and the command line. Each method takes one JSON value and gives one.
import * as z from 'zod';
import type { DocumentInfo, Insights, PageImage, Preview } from './documents.ts';
import * as request from './requests.ts';
import type { LocationCount, SearchResult, WordCount } from './search.ts';
import type { LinkMap, PageLink, Problem } from './sources.ts';
import type { History, IndexStats, Source, Status } from './status.ts';

/** `read` methods only look, `personal` ones use one person's history, and `manage` ones change or reveal the set-up. */
export type Access = 'read' | 'personal' | 'manage';

interface Method<Input, Output> {
  access: Access;
  input: z.ZodType<Input>;
  /** Never set: it carries the type. */
  output?: Output;
}

function gives<Output>(): <Input>(access: Access, input: z.ZodType<Input>) => Method<Input, Output> {
  return (access, input) => ({ access, input });
}

const nothing = z.void();
const { query, location, sourceId: source } = request;
const document = z.object({ location });

export const contract = {
  search: gives<SearchResult>()('read', request.searchRequest),
  /** Null when the location is not in the index. */
  describe: gives<DocumentInfo | null>()('read', document),
  preview: gives<Preview>()('read', request.previewRequest),
  insights: gives<Insights>()('read', document),
  /** A page of a PDF, counted from 1, or a picture. */
  pageImage: gives<PageImage>()(
    'read',
    z.object({ location, page: z.int().positive(), query: query.optional(), prefix: z.boolean().optional() }),
  ),
  links: gives<{ incoming: PageLink[]; outgoing: PageLink[] }>()('read', document),
  linkMap: gives<LinkMap>()('read', z.object({ source, limit: z.int().min(1).max(2_000).optional() })),
  words: gives<WordCount[]>()('read', request.browseRequest),
  locations: gives<LocationCount[]>()('read', request.browseRequest),
  stats: gives<IndexStats>()('read', nothing),
  status: gives<Status>()('read', nothing),
  problems: gives<Problem[]>()('read', z.object({ source })),

  history: gives<History>()('personal', nothing),
  /** The user acted on a result: keeps the query, and ranks that document higher from now on. */
  noteOpened: gives<void>()('personal', z.object({ query, location })),
  clearHistory: gives<void>()('personal', nothing),
  setSaved: gives<void>()('personal', z.object({ query, saved: z.boolean() })),
  setFavourite: gives<void>()('personal', z.object({ location, favourite: z.boolean() })),

  /** Checks the target, stores the source and starts on it. Adding a source again resumes it. */
  addSource: gives<Source>()('manage', request.addSourceRequest),
  /** New options replace the old. A new location points a folder at where it has moved. */
  editSource: gives<Source>()(
    'manage',
    z.object({ source, location: location.optional(), options: request.sourceOptions.optional() }),
  ),
  removeSource: gives<void>()('manage', z.object({ source })),
  /** Starts a check of one source or all. `retry` also reads again what failed; `ocr` includes pending OCR. */
  update: gives<void>()(
    'manage',
    z.object({ source: source.optional(), retry: z.boolean().optional(), ocr: z.boolean().optional() }),
  ),
  /** Resolves when the work started on one source, or all, is searchable. */
  settled: gives<void>()('manage', z.object({ source: source.optional() })),
  setPaused: gives<void>()('manage', z.object({ source: source.optional(), paused: z.boolean() })),
  /** Ends a crawl and forgets its queue; the pages so far stay. */
  cancelCrawl: gives<void>()('manage', z.object({ source })),
  /** Says in plain words why a path or URL is, or is not, in the index. */
  why: gives<{ indexed: boolean; reason: string }>()('manage', document),
  /** Lists what is wrong with the store; empty when it is sound. */
  check: gives<string[]>()('manage', nothing),
  compact: gives<void>()('manage', nothing),
  /** Sets the store aside and starts to read every source again. */
  rebuild: gives<void>()('manage', nothing),
  settings: gives<request.Settings>()('manage', nothing),
  changeSettings: gives<request.Settings>()('manage', request.settings.partial()),
};

export type MethodName = keyof typeof contract;

export type Api = {
  [Name in MethodName]: (typeof contract)[Name] extends Method<infer Input, infer Output>
    ? (input: Input) => Promise<Output>
    : never;
};
