import { expect, test } from 'vitest';
import { documentOf, indexOf } from '../../index/testing/test-index.ts';
import { ScanSearch } from '../scan.ts';
import { randomNumbers, SEED } from '../testing/arbitraries.ts';

const random = randomNumbers(SEED);
const pick = (list) => list[Math.floor(random() * list.length)];
// The two Cyrillic letters have the same first byte.
const INITIALS = [...'ab7юэ東'];
const ending = () => String.fromCharCode(0x4e00 + random() * 90);
const number = () => Math.floor(random() * 90);
const word = (first) => pick([first, `${first}${first === '東' ? ending() : number()}`, `x${first.toUpperCase()}y`]);
const words = (count) => Array.from({ length: count }, () => word(pick(INITIALS))).join(' ');
const documents = Array.from({ length: 140 }, (_, i) => documentOf(`/${i}`, { text: words(5), title: words(1) }));

test('an initial finds what the scan search does, in segments with a list for it and without', () => {
  const rich = INITIALS.map((first) =>
    documentOf(`/all/${first}`, Array.from({ length: 400 }, () => word(first)).join(' ')),
  );
  const index = indexOf([...documents.slice(0, 120), ...rich]).add(documents.slice(120));
  index.remove('/0');
  const scan = new ScanSearch([...documents.slice(1), ...rich]);
  const { parts } = index.reader.snapshot();
  for (const first of INITIALS) {
    expect(new Set(parts.map(({ segment }) => !!segment.dictionary('prefixes').find(first))).size, first).toBe(2);
    for (const query of [first, `a ${first}`, `"b ${first}`, `title:${first}`, `b -${first}*`]) {
      const expected = scan.search(query, { prefix: true }).sort();
      expect(index.found(query, { prefix: true }), query).toEqual(expected);
      expect(index.found(query, { prefix: true, rank: 'best', bare: false }), query).toEqual(expected);
    }
  }
});

test('two letters find the same with a list as without, and count towards their first letter', () => {
  const many = (start) => Array.from({ length: 40 }, (_, i) => `${start}${'z'.repeat(i)}`).join(' ');
  const index = indexOf({ '/ab': many('ab'), '/ac': 'acre a', '/юэ': many('юэ'), '/b': 'b cab' });
  const listed = index.reader.snapshot().parts[0].segment.dictionary('prefixes');
  expect(['a', 'ab', 'ac', 'ю', 'юэ'].map((key) => listed.find(key)?.documents)).toEqual([2, 1, undefined, 1, 1]);
  const found = ['a', 'ab', 'ac', 'юэ'].map((query) => index.found(query, { prefix: true }));
  expect(found).toEqual([['/ab', '/ac'], ['/ab'], ['/ac'], ['/юэ']]);
});

test("an initial's list counts all of its completions", () => {
  const completions = (count) =>
    Array.from({ length: 40 }, (_, i) => `${i < count ? 'a' : 'b'}${'z'.repeat(i + 1)}`).join(' ');
  const index = indexOf(Object.fromEntries([3, 40, 1, 9].map((count) => [`/${count}`, completions(count)])));
  const { hits } = index.search('a', { prefix: true, rank: 'bm25' });
  expect(hits.map((hit) => hit.location)).toEqual(['/40', '/9', '/3', '/1']);
  expect(new Set(hits.map((hit) => hit.score)).size).toBe(4);
});
