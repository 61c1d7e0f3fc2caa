// How often the document that a person has in mind comes first, with default settings.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SearchResult } from '../../core/api/search.ts';
import { hasBit } from '../../core/index/bitset.ts';
import { IndexReader } from '../../core/index/reader.ts';
import type { Label } from '../../core/index/segment/labels.ts';
import { Searcher } from '../../core/search/searcher.ts';
import { standardAnalyzer } from '../../core/text/analyzer.ts';
import type { Bench } from '../harness/bench.ts';
import type { Row } from '../harness/suite.ts';
import { crawledSite } from './crawled.ts';

const OF_EACH_KIND = 200;
const PHRASE_WORDS = 5;

interface Question {
  target: string;
  query: string;
}

type Below = (bound: number) => number;

function wordsOf(text: string): string {
  return ` ${standardAnalyzer.words(text).join(' ')} `;
}

/** Draws documents until enough give a query that fits no other document as well. */
function draw(documents: Label[], below: Below, queryOf: (document: Label) => string | undefined): Question[] {
  const questions: Question[] = [];
  for (let tries = 0; questions.length < OF_EACH_KIND && tries < OF_EACH_KIND * 50; tries++) {
    const document = documents[below(documents.length)];
    const query = queryOf(document);
    if (query) questions.push({ target: document.location, query });
  }
  return questions;
}

function questionsOf(reader: IndexReader, below: Below): Record<string, Question[]> {
  const searcher = new Searcher(reader);
  const documents = reader
    .snapshot()
    .parts.flatMap(({ segment, live }) => segment.labels.range().filter((_, doc) => hasBit(live, doc)));
  const labels = new Map<string, number>();
  for (const { title, name } of documents) {
    for (const label of new Set([title, name].map(wordsOf))) labels.set(label, (labels.get(label) ?? 0) + 1);
  }
  const ifUnique = (label: string): string | undefined =>
    labels.get(wordsOf(label)) === 1 ? label.replace(/\s+/g, ' ') : undefined;
  const phraseOf = ({ location }: Label): string | undefined => {
    const all = searcher.text(location)[0].text.split(/\s+/);
    const start = below(all.length);
    const phrase = all.slice(start, start + PHRASE_WORDS).join(' ');
    if (!new RegExp(`^(\\p{L}+[,.]?( |$)){${PHRASE_WORDS}}$`, 'u').test(phrase)) return undefined;
    return searcher.search({ query: `"${phrase}"`, limit: 0 }).total === 1 ? phrase : undefined;
  };
  return {
    title: draw(documents, below, ({ title }) => ifUnique(title)),
    name: draw(documents, below, ({ name }) => ifUnique(name)),
    phrase: draw(documents, below, phraseOf),
  };
}

/** Swaps, drops or doubles one letter of the longest word. */
function withTypo(query: string, below: Below): string {
  const [word = ''] = (query.match(/\p{L}+/gu) ?? []).toSorted((a, b) => b.length - a.length);
  const at = below(Math.max(1, word.length - 1));
  const wrong = [
    word.slice(at + 1, at + 2) + word.slice(at, at + 1),
    word.slice(at + 1, at + 2),
    word.slice(at, at + 1) + word.slice(at, at + 2),
  ];
  return query.replace(word, word.slice(0, at) + wrong[below(wrong.length)] + word.slice(at + 2));
}

async function shareFirst(bench: Bench, data: string, questions: Question[], flags: string[]): Promise<number> {
  const file = join(bench.scratch('known'), 'queries.txt');
  writeFileSync(file, questions.map(({ query }) => `${query}\n`).join(''));
  const { stdout } = await bench.dowser(data, 'search', '--json', '--limit', '1', '--queries', file, ...flags);
  const firsts = stdout
    .trimEnd()
    .split('\n')
    .map((line) => (JSON.parse(line) as SearchResult).hits[0]);
  const missed = questions.filter(
    ({ target }, at) => ![firsts[at]?.location, ...(firsts[at]?.copies ?? [])].includes(target),
  );

  return 100 * (1 - missed.length / questions.length);
}

export default async function* knownItemSuite(bench: Bench): AsyncIterable<Row> {
  let draws = 0;
  const below: Below = (bound) => createHash('sha1').update(`${bench.seed} ${draws++}`).digest().readUInt32BE() % bound;
  for (const corpus of ['home', 'site']) {
    const { folder: data } = await (corpus === 'home' ? bench.indexed('home') : crawledSite(bench));
    const reader = IndexReader.open(join(data, 'index'), { readOnly: true });
    const byKind = questionsOf(reader, below);
    await reader.close();
    for (const [kind, questions] of Object.entries(byKind)) {
      const retyped = (change: (query: string) => string): Question[] =>
        questions.map(({ target, query }) => ({ target, query: change(query) }));
      const half = await shareFirst(
        bench,
        data,
        retyped((query) => query.slice(0, Math.ceil(query.length / 2))),
        ['--prefix'],
      );
      const typo = await shareFirst(
        bench,
        data,
        retyped((query) => withTypo(query, below)),
        [],
      );
      yield {
        work: `Known item first on ${corpus}: by ${kind}`,
        unit: '%',
        dowser: await shareFirst(bench, data, questions, []),
        higherIsBetter: true,
        must: { atLeast: 90 },
        note: `${questions.length} queries; half typed ${half.toFixed(0)}%, with a typo ${typo.toFixed(0)}%`,
      };
    }
  }
}
