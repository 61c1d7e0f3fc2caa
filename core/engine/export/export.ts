// Everything that can leave the index, as a stream of text. The command line and the app both write it out.
import { stringify } from 'csv-stringify/sync';
import { UserError } from '../../api/errors.ts';
import type { SearchRequest } from '../../api/requests.ts';
import type { Hit } from '../../api/search.ts';
import type { ExportRequest } from '../../api/shell.ts';
import type { Engine } from '../types.ts';
import { toJson } from './json.ts';
import { fromSnapshot } from './stream.ts';
import { tableLines } from './tables.ts';

const FIRST_PAGE = 1_000;
const LARGEST_PAGE = 32_000;

const CSV_COLUMNS = ['location', 'id', 'title', 'type', 'modified', 'size', 'score', 'partial', 'snippet'];

/** Without a `limit`, results are all the hits. */
export async function* exportText(engine: Engine, request: ExportRequest): AsyncIterable<string> {
  if (request.what === 'results') {
    yield* (request.format === 'csv' ? asCsv : asJson)(pagesOfHits(engine, request.search));
  } else yield* fromSnapshot(await engine.reader(), (snapshot) => tableLines(snapshot, request.what));
}

/** Each page ranks all the hits before it again, so the pages grow. */
async function* pagesOfHits({ api }: Engine, search: SearchRequest): AsyncIterable<Hit[]> {
  let { offset = 0, limit: left = Number.POSITIVE_INFINITY } = search;
  for (let size = FIRST_PAGE; left > 0; size = Math.min(size * 2, LARGEST_PAGE)) {
    const limit = Math.min(size, left);
    const { hits, message } = await api.search({ ...search, offset, limit, facets: false });
    if (message) throw new UserError(message);
    yield hits;
    if (hits.length < limit) return;
    offset += limit;
    left -= limit;
  }
}

async function* asJson(pages: AsyncIterable<Hit[]>): AsyncIterable<string> {
  let opening = '[\n';
  for await (const hits of pages) {
    if (hits.length === 0) continue;
    yield opening + hits.map(toJson).join(',\n');
    opening = ',\n';
  }
  yield opening === '[\n' ? '[]\n' : '\n]\n';
}

async function* asCsv(pages: AsyncIterable<Hit[]>): AsyncIterable<string> {
  // Excel reads UTF-8 only after a byte order mark.
  let header = stringify([CSV_COLUMNS], { bom: true, record_delimiter: 'windows' });
  for await (const hits of pages) {
    const rows = hits.map((hit) => ({
      ...hit,
      modified: hit.modified ? new Date(hit.modified).toISOString() : '',
      snippet: hit.snippet?.text,
    }));
    yield header +
      stringify(rows, {
        columns: CSV_COLUMNS,
        record_delimiter: 'windows',
        escape_formulas: true,
        cast: { boolean: String, string: (text) => text.replace(/\p{Cc}/gu, ' ').trim() },
      });
    header = '';
  }
  yield header;
}
