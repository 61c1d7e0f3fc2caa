import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WORD_ALPHABET } from './alphabet.ts';
import { FORM_FEED, LINE_FEED } from './ascii-scanner.ts';
import { Tokenizer } from './tokenizer.ts';

const PIECES = [...'acZ09   \n\n\f#+_.é—ж', '++', 'word', 'aVeryLongNameThatRunsPastThirtyTwoBytes', ' '.repeat(40)];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 400, size: 'max' }).map((pieces) => pieces.join(''));
const WORDS = /[a-zA-Z](?:#|\+\+)|[a-zA-Z0-9éж]+/g;

function batchesOf(bytes, end, most) {
  const tokenizer = new Tokenizer(WORD_ALPHABET);
  const batches = [];
  tokenizer.reset(bytes, end);
  for (let count = tokenizer.next(most); count > 0; count = tokenizer.next(most)) {
    const { bounds, offset } = tokenizer;
    const words = Array.from({ length: count }, (_, i) => bytes.toString('utf8', bounds[i * 2], bounds[i * 2 + 1]));
    batches.push({ words, offset, lines: tokenizer.breaks(LINE_FEED), pages: tokenizer.breaks(FORM_FEED) });
  }
  return batches;
}

test('batches of any size hold the words, and end where reading can start again', () => {
  fc.assert(
    fc.property(texts, texts, fc.constantFrom(1, 2, 7, 30, 512), (text, after, most) => {
      const end = Buffer.byteLength(text);
      const bytes = Buffer.from(text + after);
      const batches = batchesOf(bytes, end, most);
      expect(batches.flatMap(({ words }) => words)).toEqual(text.match(WORDS) ?? []);
      let passed = 0;
      for (const { words, offset, lines, pages } of batches) {
        const before = bytes.toString('utf8', 0, offset);
        passed += words.length;
        expect(words.length).toBeLessThanOrEqual(most);
        expect([before.match(WORDS).length, lines, pages]).toEqual([
          passed,
          before.split('\n').length - 1,
          before.split('\f').length - 1,
        ]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
