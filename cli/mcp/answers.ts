// What each tool says: plain text, short enough for a model's context.
import type { Api } from '../../core/api/contract.ts';
import { UserError } from '../../core/api/errors.ts';
import type { Hit } from '../../core/api/search.ts';
import { placeName } from '../terminal/results.ts';
import { counted, oneLine, printable } from '../terminal/text.ts';

const TITLE_LENGTH = 200;
const SOURCES_LISTED = 200;
const BEFORE_MATCH = 500;

function day(time: number): string {
  return new Date(time).toISOString().split('T')[0];
}

function titleOf({ title }: { title: string }): string {
  return oneLine(title.slice(0, TITLE_LENGTH).toWellFormed());
}

export async function search(api: Api, request: { query: string; limit: number; offset: number }): Promise<string> {
  const { hits, total = 0, partialTotal = 0, suggestion, message } = await api.search({ ...request, facets: false });
  if (message) throw new UserError(message);
  const next = request.offset + hits.length;
  const head = [`${counted(total, 'result')}${partialTotal > 0 ? ` and ${partialTotal} partial` : ''}.`];
  if (suggestion) head.push(`The spelling was corrected to: ${suggestion}`);
  if (hits.length === request.limit && next < total + partialTotal) head.push(`For more, search with offset ${next}.`);
  return [head.join('\n'), ...hits.map((hit, at) => `${request.offset + at + 1}. ${describeHit(hit)}`)].join('\n\n');
}

function describeHit(hit: Hit): string {
  const { location, type, modified, snippet, missing } = hit;
  const facts = [type, modified && day(modified), snippet?.place && oneLine(placeName(snippet.place))];
  if (missing?.length) facts.push(`lacks: ${missing.join(', ')}`);
  return `${titleOf(hit)} (${facts.filter(Boolean).join('; ')})\nlocation: ${location}\n${oneLine(snippet?.text ?? '')}`;
}

export async function readDocument(
  api: Api,
  texts: (location: string) => Promise<{ text: string }[]>,
  { location, offset, length, query }: { location: string; offset?: number; length: number; query?: string },
): Promise<string> {
  const best = await api.preview({ location, query });
  // A mailbox's own text is short, and asking for all of it would bring every message along.
  const { text } = best.hitsByPart.length > 1 ? (await texts(location))[0] : best;
  const match = best.marks.length > 0 ? text.indexOf(best.text) + best.marks[0][0] : 0;
  const start = Math.min(offset ?? Math.max(0, match - Math.min(BEFORE_MATCH, length >> 1)), text.length);
  const end = Math.min(start + length, text.length);
  const more = end < text.length ? ` To read on, use offset ${end}.` : '';
  const excerpt = printable(text.slice(start, end).toWellFormed());
  return `${titleOf(best)}\nCharacters ${start} to ${end} of ${text.length}.${more}\n\n${excerpt}`;
}

export async function listSources(api: Api): Promise<string> {
  const { sources } = await api.status();
  const lines = sources.slice(0, SOURCES_LISTED).map(({ location, kind, state, documents, updated }) => {
    return oneLine(
      `${location} (${kind}; ${state}; ${counted(documents, 'document')}${updated ? `; updated ${day(updated)}` : ''})`,
    );
  });
  if (sources.length > SOURCES_LISTED) lines.push(`And ${sources.length - SOURCES_LISTED} more.`);
  return lines.join('\n') || 'Nothing is indexed yet. The user can add a folder or site with: dowser add TARGET';
}
