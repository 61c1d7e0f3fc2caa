import { expect, test } from 'vitest';
import { classifyByProperties, WORD_ALPHABET } from './alphabet.ts';

test('the shortcuts for common characters agree with their Unicode properties', () => {
  const differing = Array.from({ length: 0x20000 }, (_, codePoint) => codePoint).filter(
    (codePoint) => WORD_ALPHABET.classOf(codePoint) !== classifyByProperties(String.fromCodePoint(codePoint)),
  );
  expect(differing.map((codePoint) => codePoint.toString(16))).toEqual([]);
});
