import { isAbsolute } from 'node:path';
import { whyPage } from '../../crawl/why.ts';
import type { Data } from '../data/data.ts';
import { type Why, whyFile } from '../files/why.ts';
import type { Opened } from './view.ts';

export function why(data: Data, { reader, searcher, sources }: Opened, location: string): Why {
  const hasDocument = (place: string): boolean => searcher.describe(place, {}) !== null;
  if (isAbsolute(location)) return whyFile(data, reader, location, hasDocument);
  const reasons = sources.flatMap((source) => (source.kind === 'site' && whyPage(reader, source, location)) || []);
  const reason = reasons.find((each) => each.startsWith('It is indexed'));
  if (reason || hasDocument(location)) return { indexed: true, reason: reason ?? 'It is in the index.' };
  return { indexed: false, reason: reasons[0] ?? 'It is not part of any source. Add its site, or give a full path.' };
}
