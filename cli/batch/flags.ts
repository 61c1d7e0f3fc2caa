// Batch flags have one dash and forgive mistakes, which the parser of the other commands would not.

export const BATCH_FLAGS = {
  text: { value: 'path', help: 'index a file, or the .txt and .text files in a folder' },
  html: { value: 'url', help: 'crawl from this page' },
  crawl: { value: 'n', help: 'how many URLs to crawl, the first included', fallback: 1 },
  query: { value: 'path', help: 'search for each line of this file' },
  partial: { value: '', help: 'match the words that begin with a query word' },
  threads: { value: 'n', help: 'use worker threads; the output stays the same', fallback: 5 },
  counts: { value: 'path', help: "write each location's word count", fallback: 'counts.json' },
  index: { value: 'path', help: 'write the inverted index', fallback: 'index.json' },
  results: { value: 'path', help: 'write the search results', fallback: 'results.json' },
  server: { value: 'port', help: 'then serve the search interface', fallback: 8080 },
} satisfies Record<string, Flag>;

interface Flag {
  value: string;
  help: string;
  /** What the flag means without a value, or with a bad number. */
  fallback?: number | string;
}

export type BatchFlags = Partial<
  Record<'text' | 'html' | 'query' | 'counts' | 'index' | 'results', string> &
    Record<'crawl' | 'threads' | 'server', number> & { partial: true }
>;

/** A negative number is a value. */
const FLAG = /^-[^\d\s]/;

export function batchHelp(): string {
  const lines = Object.entries<Flag>(BATCH_FLAGS).map(
    ([name, { value, help, fallback }]) =>
      `  ${`-${name} ${value}`.padEnd(15)}${help}${fallback === undefined ? '' : ` (default: ${fallback})`}`,
  );
  return `\nFlags:\n${lines.join('\n')}`;
}

/** `notes` are about what was put right or ignored, and `faults` about what could not be. */
export function parseFlags(words: string[]): { flags: BatchFlags; notes: string[]; faults: string[] } {
  const flags: Record<string, unknown> = {};
  const notes: string[] = [];
  const faults: string[] = [];
  for (const [at, word] of words.entries()) {
    if (!FLAG.test(word)) continue;
    const name = word.slice(1);
    if (!Object.hasOwn(BATCH_FLAGS, name)) {
      notes.push(`Ignoring ${word}, which is not a flag of batch.`);
      continue;
    }
    const { value, fallback }: Flag = BATCH_FLAGS[name as keyof BatchFlags];
    const given = words[at + 1] && !FLAG.test(words[at + 1]) ? words[at + 1] : undefined;
    if (value === '') flags[name] = true;
    else if (typeof fallback === 'number' && given !== undefined) {
      const [least, most] = value === 'port' ? [0, 65_535] : [1, Number.MAX_SAFE_INTEGER];
      const valid = /^\+?\d+$/.test(given) && Number(given) >= least && Number(given) <= most;
      if (!valid) notes.push(`${word} cannot be "${given}"; using ${fallback}.`);
      flags[name] = valid ? Number(given) : fallback;
    } else if (given ?? fallback) flags[name] = given ?? fallback;
    else faults.push(`${word} needs a ${value}.`);
  }
  return { flags, notes, faults };
}
