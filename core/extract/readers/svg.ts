import type { Source } from '../source.ts';
import { oneLine } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { parseXml } from '../xml.ts';

const WORDED = new Set(['text', 'title', 'desc', 'flowRoot', 'foreignObject']);

/** A drawing's labels; its coordinates would only fill the index with numbers. */
export async function read(source: Source): Promise<Reading> {
  const lines: string[] = [];
  let line = '';
  let depth = 0;
  await parseXml(source, {
    open(name, attributes) {
      if (name === 'metadata' || name === 'style') return 'skip';
      if (WORDED.has(name)) depth++;
      // A span with a position of its own is a new line; one without is part of a word.
      else if (depth > 0 && (name !== 'tspan' || 'y' in attributes || 'dy' in attributes)) line += ' ';
      return undefined;
    },
    text(text) {
      if (depth > 0) line += text;
    },
    close(name) {
      if (!WORDED.has(name) || --depth > 0) return;
      lines.push(oneLine(line) ?? '');
      line = '';
    },
  });
  return { text: lines.filter(Boolean).join('\n') };
}
