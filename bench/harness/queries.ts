// How queries are drawn and timed, the same for every engine.
import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SearchResult } from '../../core/api/search.ts';
import type { Bench } from './bench.ts';
import { percentile } from './statistics.ts';

/** A query's time is its best of `PASSES` through the whole list, after `WARM_UPS` that do not count. */
export const WARM_UPS = 3;
export const PASSES = 5;
const ROUNDS = 3;

/** How many words a query of each kind has, each entry as likely as the others. */
const LENGTHS = { term: [1], and: [2, 2, 3], or: [2, 3, 4], phrase: [2, 2, 3], prefix: [1, 2] };
export type Kind = keyof typeof LENGTHS;
export const KINDS = Object.keys(LENGTHS) as Kind[];

export interface Query {
  kind: Kind;
  words: string;
}

export interface Timing {
  ms: number;
  /** How many documents match. */
  total: number;
}

/**
 * Draws neighbouring words from random documents of a JSON Lines file, so that common and rare words come up as they
 * do in text. They are lower-case letters alone, which every engine splits alike; the last has four or more.
 */
export async function drawQueries(documents: string, each: number, seed: number): Promise<Query[]> {
  const starts = await lineStarts(documents);
  const descriptor = openSync(documents, 'r');
  let draws = 0;
  const below = (bound: number): number =>
    createHash('sha1').update(`${seed} ${draws++}`).digest().readUInt32BE() % bound;

  function draw(kind: Kind): Query {
    const length = LENGTHS[kind][below(LENGTHS[kind].length)];
    for (;;) {
      const line = below(starts.length - 1);
      const bytes = Buffer.allocUnsafe(starts[line + 1] - starts[line]);
      readSync(descriptor, bytes, { position: starts[line] });
      const all: string[] = JSON.parse(bytes.toString()).text.split(/\s+/);
      const first = below(all.length);
      const run = all.slice(first, first + length);
      if (run.length < length || !/^([a-z]{2,} )*[a-z]{4,}$/.test(run.join(' '))) continue;
      if (kind === 'prefix') run[length - 1] = run[length - 1].slice(0, 2 + below(3));
      return { kind, words: run.join(' ') };
    }
  }

  const queries = KINDS.flatMap((kind) => Array.from({ length: each }, () => draw(kind)));
  closeSync(descriptor);
  return queries;
}

async function lineStarts(file: string): Promise<number[]> {
  const starts = [0];
  let read = 0;
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 22 }) as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) starts.push(read + at + 1);
    read += chunk.length;
  }
  return starts;
}

/** The query in Dowser's language. */
export function typed({ kind, words }: Query): string {
  if (kind === 'phrase') return `"${words}"`;
  return kind === 'or' ? words.replaceAll(' ', ' OR ') : words;
}

/** Ranked hits and nothing else, as a search library gives them. */
export const TOP_TEN = ['--rank', 'bm25', '--match', 'all', '--bare'];

/** Times queries through `dowser search --queries`. The totals come from a pass that is not timed. */
export async function timeDowser(bench: Bench, data: string, queries: Query[], flags: string[]): Promise<Timing[]> {
  const file = join(bench.scratch('queries'), 'queries.txt');
  async function answers(group: Query[], rounds: number, options: string[]): Promise<SearchResult[]> {
    if (group.length === 0) return [];
    const lines = group.map((query) => `${typed(query)}\n`).join('');
    writeFileSync(file, lines.repeat(rounds));
    const prefix = group[0].kind === 'prefix' ? ['--prefix'] : [];
    const { stdout } = await bench.dowser(data, 'search', '--queries', file, '--json', ...prefix, ...options);
    return stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  const timings = new Map<Query, Timing>();
  for (const unfinished of [false, true]) {
    const group = queries.filter(({ kind }) => (kind === 'prefix') === unfinished);
    const timed = (await answers(group, WARM_UPS + PASSES, flags)).slice(WARM_UPS * group.length);
    const counted = await answers(group, 1, ['--match', 'all', '--rank', 'bm25']);
    for (const [at, query] of group.entries()) {
      const results = timed.filter((_, line) => line % group.length === at);
      const total = counted[at].total ?? 0;
      if (total > 0 && results.some(({ hits }) => hits.length === 0)) throw new Error(`No hits for ${typed(query)}`);
      timings.set(query, { ms: Math.min(...results.map(({ tookMs }) => tookMs)), total });
    }
  }
  return queries.map((query) => timings.get(query) as Timing);
}

/** Each query's best of some rounds. The sides take turns, so that neither alone has the machine's slow minute. */
export async function takingTurns(...sides: (() => Promise<Timing[]>)[]): Promise<Timing[][]> {
  const best: Timing[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, time] of sides.entries())
      best[side] = (await time()).map((timing, at) => (best[side]?.[at].ms < timing.ms ? best[side][at] : timing));
  }
  return best;
}

/** Times a search function in this process, which gives the number of matches. */
export function timeHere(queries: Query[], search: (query: Query) => number): Timing[] {
  const timings = queries.map((query) => ({ ms: Number.POSITIVE_INFINITY, total: search(query) }));
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [at, query] of queries.entries()) {
      const began = performance.now();
      search(query);
      timings[at].ms = Math.min(timings[at].ms, performance.now() - began);
    }
  }
  return timings;
}

/** Stemmers and word rules differ a little, so the engines' totals do too. Throws if they differ by much. */
export function sameMatches(dowser: Timing[], peer: Timing[]): string {
  const median = percentile(
    dowser.map(({ total }, at) => (total + 1) / (peer[at].total + 1)),
    50,
  );
  const note = `matches ${median.toFixed(2)} of the peer's at the median`;
  if (!(median >= 0.75 && median <= 1.5)) throw new Error(`Not the same work: Dowser ${note}`);
  return note;
}
