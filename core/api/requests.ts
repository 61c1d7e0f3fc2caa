// What callers may send. The command line imports only types from here, to start without loading zod.
import * as z from 'zod';
import { MATCH_MODES, MAX_QUERY_LENGTH, RANKINGS } from './search.ts';

export const query = z.string().max(MAX_QUERY_LENGTH);
export const location = z.string().min(1).max(32_768);
export const sourceId = z.int().positive();
const count = z.int().nonnegative();
const patterns = z.array(z.string().min(1).max(2_000)).max(1_000);

export const searchRequest = z.object({
  query,
  /** Default 10. */
  limit: count.max(10_000).optional(),
  offset: count.optional(),
  /** The last word is unfinished. */
  prefix: z.boolean().optional(),
  match: z.enum(MATCH_MODES).optional(),
  rank: z.enum(RANKINGS).optional(),
  /** Hits only: no snippets, total or facets. */
  bare: z.boolean().optional(),
  /** Default true. */
  facets: z.boolean().optional(),
  explain: z.boolean().optional(),
  /** Do not correct spelling. */
  literal: z.boolean().optional(),
});
export type SearchRequest = z.infer<typeof searchRequest>;

export const previewRequest = z.object({
  location,
  query: query.optional(),
  prefix: z.boolean().optional(),
  /** Default: the part that holds the best passage. */
  part: count.optional(),
});
export type PreviewRequest = z.infer<typeof previewRequest>;

export const browseRequest = z.object({
  prefix: z.string().max(32_768).optional(),
  /** The last entry of the page before. */
  after: z.string().max(32_768).optional(),
  limit: count.max(1_000).optional(),
});
export type BrowseRequest = z.infer<typeof browseRequest>;

export const sourceOptions = z.object({
  /** Globs of paths or URLs to leave out. */
  exclude: patterns.optional(),
  /** For a folder, globs that lift a skip rule. For a site, the only URLs to follow. */
  include: patterns.optional(),
  /** Minutes between checks; 0 for never. */
  everyMinutes: count.optional(),
  /** Read the text in a folder's pictures. */
  ocrPictures: z.boolean().optional(),
  /** More places to start a crawl from. */
  seeds: z.array(location).max(100_000).optional(),
  scope: z.enum(['folder', 'host', 'domain', 'any']).optional(),
  order: z.enum(['breadth', 'depth']).optional(),
  depth: count.optional(),
  maxPages: z.int().positive().optional(),
  delayMs: count.optional(),
  connections: z.int().min(1).max(64).optional(),
  /** Run the site's scripts in a hidden window. */
  render: z.boolean().optional(),
});
export type SourceOptions = z.infer<typeof sourceOptions>;

export const addSourceRequest = z.object({
  /** An absolute path, or a URL with or without its scheme. */
  target: location,
  /** What a file holds, when it is not a document: JSON Lines records, or bookmarks or a list of URLs. */
  as: z.enum(['records', 'links']).optional(),
  options: sourceOptions.optional(),
});
export type AddSourceRequest = z.infer<typeof addSourceRequest>;

export const settings = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  /** An Electron accelerator; empty for none. */
  shortcut: z.string().max(100),
  startAtLogin: z.boolean(),
  slowOnBattery: z.boolean(),
  keepHistory: z.boolean(),
  /** Paths of more Tesseract `.traineddata` files. */
  ocrLanguages: z.array(location).max(50),
  /** Where the index is kept; empty for the data folder. */
  indexFolder: z.string().max(32_768),
});
export type Settings = z.infer<typeof settings>;
