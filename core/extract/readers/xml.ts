import { LIMITS } from '../limits.ts';
import { tooLarge } from '../problems.ts';
import type { Source } from '../source.ts';
import { oneLine } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { parseXml } from '../xml.ts';

/** The text and the attributes' values, without the names of either. */
export async function read(source: Source): Promise<Reading> {
  if (source.size > LIMITS.textBytes) throw tooLarge(LIMITS.textBytes);
  const lines: string[] = [];
  let line = '';
  // Values wait for the end of the line, where they cannot break a sentence.
  let values = '';
  let title = '';
  let inTitle = false;
  const endLine = (): void => {
    const text = oneLine(line + values);
    if (text) lines.push(text);
    line = values = '';
  };
  await parseXml(source, {
    open(name, attributes) {
      line += ' ';
      if (name === 'title') inTitle = title === '';
      for (const key in attributes) if (!/^(xmlns|xsi:)/.test(key)) values += ` ${attributes[key]}`;
    },
    text(text) {
      if (inTitle) title += text;
      text.split('\n').forEach((piece, index) => {
        if (index > 0) endLine();
        line += piece;
      });
    },
    close(name) {
      if (name === 'title') inTitle = false;
      line += ' ';
    },
  });
  endLine();
  return { text: lines.join('\n'), title: oneLine(title) };
}
