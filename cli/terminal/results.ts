import type { Mark, Place } from '../../core/api/documents.ts';
import type { Hit, SearchResult } from '../../core/api/search.ts';
import { styled } from './output.ts';
import { counted, grouped, oneLine } from './text.ts';

const INDENT = '    ';

export function hitLines(hit: Hit, rank: number): string[] {
  const { title, titleMarks = [], location, snippet, missing = [], copies = [], explanation } = hit;
  const place = snippet?.place ? styled('dim', `  ${placeName(snippet.place)}`) : '';
  const details = [styled('green', location) + place];
  if (snippet?.text) details.push(marked(snippet.text, snippet.marks, oneLine));
  if (hit.partial) details.push(styled('dim', `Partial match, without: ${missing.join(', ')}`));
  for (const copy of copies) details.push(styled('dim', `Also at ${copy}`));
  for (const { label, value } of explanation ? [...explanation, { label: 'score', value: hit.score }] : []) {
    details.push(styled('dim', `${value.toFixed(4).padStart(10)}  ${label}`));
  }
  const heading = `${rank}.`.padEnd(INDENT.length - 1);
  const name = marked(title, titleMarks, (text) => styled('bold', text));
  return [`${heading} ${name}`, ...details.map((line) => INDENT + line), ''];
}

export function summary({ total, partialTotal, tookMs }: SearchResult): string | undefined {
  if (total === undefined) return undefined;
  const partial = partialTotal ? ` and ${grouped(partialTotal)} partial` : '';
  return `${counted(total, 'result')}${partial} in ${tookMs.toFixed(1)} ms`;
}

export function placeName({ unit, number, name }: Place): string {
  return `${unit} ${name ?? number}`;
}

function marked(text: string, marks: Mark[], plain: (text: string) => string): string {
  let result = '';
  let done = 0;
  for (const [start, end] of marks) {
    result += plain(text.slice(done, start)) + styled(['bold', 'yellow'], text.slice(start, end));
    done = end;
  }
  return result + plain(text.slice(done));
}
