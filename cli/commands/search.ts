import type { Api } from '../../core/api/contract.ts';
import type { SearchRequest } from '../../core/api/requests.ts';
import { MAX_QUERY_LENGTH, type SearchResult } from '../../core/api/search.ts';
import type { Status } from '../../core/api/status.ts';
import { toJson } from '../../core/engine/export/json.ts';
import { type Common, withEngine } from '../engine.ts';
import { UsageError } from '../exit.ts';
import { notify, printLines, styled, tell } from '../terminal/output.ts';
import { hitLines, summary } from '../terminal/results.ts';
import { grouped, oneLine } from '../terminal/text.ts';

const HITS_IN_A_RUN = 2000;

interface SearchOptions extends Common, Omit<SearchRequest, 'query'> {
  queries?: string;
  json?: boolean;
  locations?: boolean;
}

export async function search(words: string[], options: SearchOptions): Promise<void> {
  const { data, queries, json, locations, ...asked } = options;
  // Only JSON shows them.
  const request = { ...asked, facets: json === true };
  if (words.length > 0 === (queries !== undefined)) {
    throw new UsageError('Give either a query or --queries FILE, as in: dowser search annual report');
  }
  await withEngine('reader', { data }, async ({ api }) => {
    if (queries === undefined) {
      const result = await answer(api, { ...request, query: words.join(' ') });
      // All is read before anything is printed, since the launcher may have to start over.
      const status = result.hits.length === 0 && !json && !result.message ? await api.status() : undefined;
      await printResult(result, options);
      if (result.message) throw new UsageError(result.message);
      if (status) explainEmptyIndex(status);
      return;
    }
    // A file's lines are answered in runs, which is quicker. On standard input someone may be waiting for each.
    const waiting: SearchResult[] = [];
    const print = async (): Promise<void> => {
      for (const result of waiting.splice(0)) {
        if (!json && !locations) await printLines([styled('underline', `Query: ${result.query}`)]);
        await printResult(result, options);
        if (result.message) tell(`dowser: ${result.message}`);
      }
    };
    const hitsInRun = queries === '-' ? 0 : HITS_IN_A_RUN;
    let hits = 0;
    for await (const query of (await import('../lines.ts')).linesOf(queries)) {
      const result = await answer(api, { ...request, query });
      waiting.push(result);
      hits += 1 + result.hits.length;
      if (hits < hitsInRun) continue;
      hits = 0;
      await print();
    }
    await print();
  });
}

async function answer(api: Api, request: SearchRequest): Promise<SearchResult> {
  if (request.query.length <= MAX_QUERY_LENGTH) return api.search(request);
  const message = `A query may have ${grouped(MAX_QUERY_LENGTH)} characters at most.`;
  return { query: request.query, tookMs: 0, hits: [], message };
}

async function printResult(result: SearchResult, { json, locations, offset = 0 }: SearchOptions): Promise<void> {
  if (json) return printLines([toJson(result)]);
  if (result.suggestion) tell(`Showing results for: ${result.suggestion} (--literal searches for what you typed)`);
  if (locations)
    return printLines(result.hits.flatMap(({ location, copies = [] }) => [location, ...copies]).map(oneLine));
  await printLines(result.hits.flatMap((hit, at) => hitLines(hit, offset + at + 1)));
  const line = summary(result);
  if (line && !result.message) tell(line);
}

function explainEmptyIndex({ documents, sources, message }: Status): void {
  if (message) notify(message);
  else if (documents === 0 && sources.length === 0) tell('Nothing is indexed yet. Start with: dowser add TARGET');
}
