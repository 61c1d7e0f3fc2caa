import type { SearchRequest } from '../../core/api/requests.ts';
import type { ExportRequest } from '../../core/api/shell.ts';
import { exportText } from '../../core/engine/export/export.ts';
import { type Common, withEngine } from '../engine.ts';
import { UsageError } from '../exit.ts';
import { print } from '../terminal/output.ts';
import { writeWhole } from '../write-whole.ts';

interface ExportOptions extends Common, Omit<SearchRequest, 'query'> {
  output?: string;
  format?: 'json' | 'csv';
}

export function exportCommand(what: ExportRequest['what'], words: string[], options: ExportOptions): Promise<void> {
  const { data, output, format = 'json', ...search } = options;
  if (what === 'results' && words.length === 0)
    throw new UsageError('Give a query, as in: dowser export results budget');
  if (what !== 'results' && (words.length > 0 || format === 'csv' || Object.keys(search).length > 0)) {
    throw new UsageError('A query, its options and CSV go only with: dowser export results');
  }
  const request = what === 'results' ? { what, format, search: { ...search, query: words.join(' ') } } : { what };
  return withEngine('reader', { data }, async (engine) => {
    const chunks = exportText(engine, request);
    if (output) await writeWhole(output, chunks);
    else for await (const chunk of chunks) await print(chunk);
  });
}
