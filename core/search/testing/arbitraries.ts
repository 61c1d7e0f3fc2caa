import fc from 'fast-check';
import { documentOf } from '../../index/testing/test-index.ts';

export const SEED = Number(process.env.SEED ?? 20270102);

// Few enough to meet often, and chosen to share stems, prefixes, parts and foldings.
const WORDS = `run runs running runner Running rune cat cats catalog Café cafe the of a und der die Häuser haus les des
  chevaux cheval userName user_name name User v2 2 C# c e-mail mail 東京 京都 東京都 都 книга книги`.split(/\s+/);

const word = fc.constantFrom(...WORDS);
const words = (maxLength) => fc.array(word, { maxLength, size: 'max' }).map((list) => list.join(' '));
const DAY = 86_400_000;

export const LOCATIONS = [
  '/docs/a.txt',
  '/docs/Run.PDF',
  '/docs/old/cats.md',
  '/mail/b.tar.gz',
  '/mail/c',
  '/x/user_name.txt',
  'https://example.org/docs/cat',
  'https://www.example.org/b',
  'http://other.test/docs/',
];

export const document = fc
  .record({
    location: fc.constantFrom(...LOCATIONS),
    text: words(14),
    title: fc.option(words(3), { nil: undefined, freq: 2 }),
    author: fc.option(words(2), { nil: undefined, freq: 2 }),
    headings: fc.option(fc.array(words(2), { maxLength: 2 }), { nil: undefined, freq: 2 }),
    anchors: fc.option(fc.array(words(2), { maxLength: 2 }), { nil: undefined, freq: 2 }),
    type: fc.constantFrom('text', 'pdf', 'mail'),
    size: fc.constantFrom(0, 500, 1024, 5_000_000_000),
    modified: fc.constantFrom(0, -400 * DAY, Date.UTC(2025, 5, 15), Date.UTC(2026, 2, 15)),
  })
  .map(({ location, ...fields }) => documentOf(location, { ...fields, name: location.split('/').at(-1) }));

const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((list) => `"${list.join(' ')}"`);
const prefix = fc.tuple(word, fc.integer({ min: 1, max: 5 })).map(([text, length]) => `${text.slice(0, length)}*`);
const filter = fc.constantFrom(
  ...`ext:txt FILETYPE:pdf,md ext:tar.gz type:pdf Type:MAIL name:a. name:RUN path:/docs/ dir:old site:example.org url:docs
    size:>500 size:<=1kb size:1kb..5gb after:2026 before:2025-07 modified:2025-06..2026-02 modified:2026-03`.split(
    /\s+/,
  ),
);

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: word, weight: 4 },
    phrase,
    prefix,
    filter,
    fc.tuple(phrase, fc.nat(4)).map(([text, slop]) => `${text}~${slop}`),
    fc.tuple(fc.constantFrom('title:', 'author:'), fc.oneof(word, phrase, prefix)).map((parts) => parts.join('')),
    fc.tuple(fc.constantFrom('-', 'NOT '), tie('expression')).map(([sign, inner]) => `${sign}(${inner})`),
    {
      arbitrary: fc
        .tuple(tie('expression'), fc.constantFrom(' ', ' AND ', ' OR ', '|'), tie('expression'))
        .map((parts) => `(${parts.join('')})`),
      weight: 3,
    },
  ),
}));

export const search = fc.record({
  query: fc.array(expression, { minLength: 1, maxLength: 2 }).map((list) => list.join(' ')),
  prefix: fc.boolean(),
  match: fc.constantFrom('all', 'any'),
});

/** A seeded source of numbers from 0 up to 1, for data too large to shrink. */
export function randomNumbers(seed) {
  let state = seed | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
