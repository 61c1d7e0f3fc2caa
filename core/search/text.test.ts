import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bracketed, indexOf, TestIndex } from '../index/testing/test-index.ts';
import { standardAnalyzer } from '../text/analyzer.ts';
import { SEED } from './testing/arbitraries.ts';

describe('finds a text by', () => {
  test.each([
    ['See ticket OPS-4821 today', 'ops-4821', 'See ticket [OPS-4821] today'],
    ['Upgrade to v2.10.3 now', '2.10.3', 'Upgrade to [v2.10.3] now'],
    ['Mail ada.l@example.org soon', 'ada.l@example.org', 'Mail [ada.l@example.org] soon'],
    ['Edit /etc/nginx/nginx.conf first', '/etc/nginx/nginx.conf', 'Edit /[etc/nginx/nginx.conf] first'],
    ['Open C:\\Users\\ada now', 'C:\\Users\\ada', 'Open [C:\\Users\\ada] now'],
    ['C# and C++ and C', 'c#', '[C#] and C++ and C'],
    ['C# and C++ and C', 'C++', 'C# and [C++] and C'],
    ['call max_retry_count here', 'max_retry_count', 'call [max_retry_count] here'],
    ['call max_retry_count here', 'retry', 'call max_[retry]_count here'],
    ['call max_retry_count here', 'retryCount', 'call max_[retry_count] here'],
    ['use getElementById here', 'getelementbyid', 'use [getElementById] here'],
    ['use getElementById here', 'elements', 'use get[Element]ById here'],
    ['call maxRetryCount here', 'retry_count', 'call [maxRetryCount] here'],
    ['sum = order.getTotalPrice now', 'order.getTotal', 'sum = [order.getTotalPrice] now'],
    ['my iPhone15 case', 'iphone', 'my [iPhone]15 case'],
    ['alpha\u200bbravo', 'bravo', 'alpha\u200b[bravo]'],
    ['José de Silva meetings', 'meet', 'José de Silva [meetings]'],
    ['Los Angeles, El Paso, Las Vegas: booked', 'booking', 'Los Angeles, El Paso, Las Vegas: [booked]'],
    ['Two geese', 'goose OR duck', 'Two [geese]'],
    ['an HTMLParser object', 'parser', 'an HTML[Parser] object'],
    ['un cafe\u0301 noir', 'CAFÉ', 'un [cafe\u0301] noir'],
    ['un café noir', 'cafe', 'un [café] noir'],
    ['Große Straße', 'STRASSE', 'Große [Straße]'],
    ['the ﬁnal oﬃce', '"final office"', 'the [ﬁnal oﬃce]'],
    ['hy\u00adphen\u00adation works', 'hyphenation', '[hy\u00adphen\u00adation] works'],
    ['it doesn’t “really work”', "“doesn't really”", 'it [doesn’t “really] work”'],
    ['a book by Ada', 'Ada’s', 'a book by [Ada]'],
    ['İstanbul ve Łódź', 'istanbul lodz', '[İstanbul] ve [Łódź]'],
    ['ΟΔΥΣΣΕΎΣ', 'οδυσσευς', '[ΟΔΥΣΣΕΎΣ]'],
    ['قرأت الْكِتَاب أمس', 'الكتاب', 'قرأت [الْكِتَاب] أمس'],
    ['हिन्दी भाषा', 'भाषा', 'हिन्दी [भाषा]'],
    ['我们在北京大学学习', '京大学', '我们在北[京大学]学习'],
    ['我们在北京大学学习', '京', '我们在北[京]大学学习'],
    ['我们在北\n京大学', '北京', '我们在[北 京]大学'],
    ['iPhone手机很好', '手机', 'iPhone[手机]很好'],
    ['ﾃﾞｰﾀベースを使う', 'データ', '[ﾃﾞｰﾀ]ベースを使う'],
    ['서울특별시에서'.normalize('NFD'), '특별', '서울[특별]시에서'.normalize('NFD')],
    ['ภาษาไทยง่ายนิดเดียว', 'ง่าย', 'ภาษาไทย[ง่าย]นิดเดียว'],
    ['launch 🚀 day', '🚀', 'launch [🚀] day'],
    ['To be or not to be', '"not to be"', 'To be or [not to be]'],
    ['She was running late', 'runs', 'She was [running] late'],
    ['Les chevaux sont dans le pré', 'cheval', 'Les [chevaux] sont dans le pré'],
    ['Die Häuser sind nicht alt', 'haus', 'Die [Häuser] sind nicht alt'],
    ['La información es para los niños', 'informaciones', 'La [información] es para los niños'],
    ['Он читает книги', 'книга', 'Он читает [книги]'],
    ['Three mice went home', 'mouse go', 'Three [mice] [went] home'],
    ['A mouse will go home', 'mice', 'A [mouse] will go home'],
  ])('%s: %s', (text, query, marked) => {
    const { hits, suggestion } = indexOf({ '/it': text, '/other': 'Nothing 1 here 大家' }).search(query, {
      match: 'all',
    });
    expect(hits.map((hit) => bracketed(hit.snippet))).toEqual([marked]);
    expect(suggestion).toBeUndefined();
  });
});

test.each([
  ['C and D', 'C#'],
  ['retry the count', 'retry_count'],
  ['order the getTotal', 'order.getTotal'],
  ['OPS-1 and DEV-4821', 'OPS-4821'],
  ['she runs home', '"running home"'],
  ['she runs home', 'runn*'],
  ['北方的京城', '北京'],
  ['the marine is here', 'marina'],
])('does not find "%s" by %s', (text, query) => {
  const index = indexOf({ '/it': text, '/italian': 'il mare è per la gente' });
  expect(index.found(query)).toEqual([]);
});

test.each(['tar -xzf', 'tar -xzf archive.tgz', 'reached -18', 'DO NOT REMOVE THIS LABEL', 'settings type:string'])(
  'copied text that looks like syntax is searched as a phrase: %s',
  (text) => {
    const index = indexOf({ '/it': `First ${text} and more`, '/other': 'do this label in tar' });
    expect(index.search(text)).toMatchObject({ suggestion: `"${text}"`, hits: [{ location: '/it' }] });
    expect(index.ranked(text, { literal: true })).not.toContain('/it');
  },
);

test.each(['an apple pie', 'an apple-pie', 'an apple - pie'])('an exclusion holds against "%s"', (text) => {
  const index = indexOf({ '/it': text, '/other': 'an apple' });
  for (const query of ['apple -pie', 'an apple -pie']) expect(index.ranked(query), query).toEqual(['/other']);
});

test('every prefix of a word finds it, also past its stem', () => {
  const index = indexOf({ '/en': 'internationalization', '/fr': 'Nous les préférerions' });
  for (const [location, word] of [
    ['/en', 'internationalization'],
    ['/fr', 'préférerions'],
  ]) {
    for (let length = 1; length <= word.length; length++)
      expect(index.found(word.slice(0, length), { prefix: true })).toEqual([location]);
  }
});

const piece = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 6 }),
  fc.string({ maxLength: 8 }),
  fc.constantFrom(
    'naïve',
    'e\u0301',
    'ß',
    'ﬁ',
    '\u00ad',
    '’s',
    'C#',
    'i++',
    'fooBar',
    'a_b',
    '1.2',
    'x@y.z',
    '東京',
    'ไทย',
    '한국',
    'der',
    'und',
    'les',
    'x'.repeat(300),
  ),
);
const run = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(''));

test('text copied from a document finds it, as a phrase and as words', async () => {
  const index = new TestIndex();
  fc.assert(
    fc.property(
      fc.array(run, { minLength: 1, maxLength: 8 }),
      fc.constantFrom(' ', '\n'),
      fc.nat(),
      fc.nat(),
      (runs, gap, a, b) => {
        const from = a % runs.length;
        const copied = runs.slice(from, from + 1 + (b % 4)).join(gap);
        fc.pre(standardAnalyzer.words(copied).length > 0);
        index.add({ '/it': runs.join(gap) });
        expect(index.found(`"${copied.replace(/["“”»*]/g, ' ')}"`)).toEqual(['/it']);
        // Unquoted, a leading dash and NOT are operators, and mean what they say.
        if (!/(^|[\s("“”»|])-|NOT/.test(copied))
          expect(index.ranked(copied, { match: 'all', literal: true })).toEqual(['/it']);
      },
    ),
    { seed: SEED, numRuns: Number(process.env.RUNS ?? 400) },
  );
  await index.destroy();
}, 600_000);

test('any two or more characters of unspaced text find it', () => {
  const texts = ['東京都の天気はﾊﾚです', '대한민국의수도는서울', 'กรุงเทพมหานครเป็นเมืองหลวง', '𠮷野家在北京'];
  const index = indexOf(Object.fromEntries(texts.map((text) => [`/${text}`, text])));
  for (const text of texts) {
    const characters = [...text];
    for (let from = 0; from < characters.length; from++) {
      for (let to = from + 2; to <= characters.length; to++)
        expect(index.found(characters.slice(from, to).join(''))).toEqual([`/${text}`]);
    }
  }
});
