import { expect, test } from 'vitest';
import { linesOf, markOfSnippet, partOfHit } from './layout.ts';

test('pages are numbered from where the part starts, empty ones included', () => {
  const lines = linesOf({ text: 'a\nb\f\fc\f', marks: [], headings: ['b'], place: { unit: 'page', number: 7 } });
  expect(
    lines.map(({ text, place, opensSection, isHeading }) => [text, place.number, opensSection, isHeading]),
  ).toEqual([
    ['a', 7, true, false],
    ['b', 7, false, true],
    ['', 8, true, false],
    ['c', 9, true, false],
  ]);
});

test('a phrase that runs over a line end is one hit, marked on both lines', () => {
  const lines = linesOf({
    text: 'an old\nwell, old',
    marks: [
      [3, 11],
      [13, 16],
    ],
    headings: [],
    place: { unit: 'line', number: 1 },
  });
  expect(lines).toMatchObject([
    { marks: [[3, 6]], firstMark: 0, place: { number: 1 } },
    {
      marks: [
        [0, 4],
        [6, 9],
      ],
      firstMark: 0,
      place: { number: 2 },
    },
  ]);
});

test('the preview opens on the hit that the snippet shows', () => {
  const part = {
    text: 'A well. The deep\n  well is dry.',
    marks: [
      [2, 6],
      [19, 23],
    ],
  };
  expect(markOfSnippet(part, { text: '…deep well is dry.', marks: [[6, 10]] })).toBe(1);
  expect(markOfSnippet(part, undefined)).toBe(0);
});

test('parts without hits are stepped over', () => {
  expect([0, 1, 2].map((hit) => partOfHit(hit, [0, 2, 0, 1]))).toEqual([1, 1, 3]);
});
