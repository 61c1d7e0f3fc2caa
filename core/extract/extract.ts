import { statSync } from 'node:fs';
import { type Format, identify, readsContent, typeOf } from './formats.ts';
import { describeProblem } from './problems.ts';
import { readPlainly } from './readers/plain.ts';
import { fileSource, memorySource } from './source.ts';
import type { Extracted, ExtractOptions, Input, Reader } from './types.ts';

export type { Extracted, ExtractOptions, Input, Link, OcrOptions, PageFacts } from './types.ts';

const readers = new Map<Format, Reader | undefined>();

/** Yields the input once, with no `member`, and each member that it holds. Bad content is a `problem`, never thrown. */
export async function* extract(input: Input, options: ExtractOptions = {}): AsyncIterable<Extracted> {
  const document: Extracted = { type: typeOf(input.name), text: '', size: 0 };
  try {
    if ('path' in input && options.reading !== 'plain' && !readsContent(input.name)) {
      document.size = statSync(input.path).size;
    } else {
      const source = 'path' in input ? fileSource(input.name, input.path) : memorySource(input, input.bytes);
      const format = identify(source);
      if (!readers.has(format)) readers.set(format, (await format.load?.())?.read);
      const read = options.reading === 'plain' ? readPlainly : readers.get(format);
      Object.assign(document, { type: format.type, size: source.size }, await read?.(source, options));
    }
  } catch (error) {
    document.problem = describeProblem(error);
  }
  yield document;
}
