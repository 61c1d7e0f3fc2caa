// The commands that change what is indexed.
import { UserError } from '../../core/api/errors.ts';
import type { SourceOptions } from '../../core/api/requests.ts';
import type { Source } from '../../core/api/status.ts';
import type { Engine } from '../../core/engine/engine.ts';
import { type Common, withEngine } from '../engine.ts';
import { stopRequested } from '../exit.ts';
import { absolutePath, findSource } from '../locations.ts';
import { siteOptions } from '../options.ts';
import { targetOf } from '../target.ts';
import { notify, printLines, tell } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { sourceLines } from '../terminal/status.ts';
import { counted } from '../terminal/text.ts';

interface SourceFlags extends Common, Omit<SourceOptions, 'everyMinutes' | 'seeds' | 'delayMs'> {
  every?: number;
  seed?: string[];
  delay?: number;
}

export async function add(
  typed: string[],
  { records, bookmarks, ...flags }: SourceFlags & { records?: boolean; bookmarks?: boolean },
): Promise<void> {
  const as = records ? 'records' : bookmarks ? 'links' : undefined;
  const targets = await Promise.all(typed.map(targetOf));
  await withEngine('command', flags, async (engine) => {
    const added: number[] = [];
    const refusals: string[] = [];
    for (const target of targets) {
      try {
        const source = await engine.api.addSource({ target, as, options: optionsOf(flags) });
        added.push(source.id);
        tellOfUnusedFlags(source, flags);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        refusals.push(error.message);
      }
    }
    await finish(engine, added, refusals);
  });
}

export function update(
  typed: string | undefined,
  { ocr, retry, ...common }: Common & { ocr?: boolean; retry?: boolean },
): Promise<void> {
  return withSource(typed, common, async (engine, source) => {
    await engine.api.update({ source, ocr, retry });
    await finish(engine, source);
  });
}

export function edit(typed: string, { reset, ...flags }: SourceFlags & { reset?: boolean }): Promise<void> {
  return withSource(typed, flags, async (engine, source) => {
    const kept = reset ? {} : (await engine.api.status()).sources.find(({ id }) => id === source)?.options;
    tellOfUnusedFlags(await engine.api.editSource({ source, options: { ...kept, ...optionsOf(flags) } }), flags);
    await finish(engine, source);
  });
}

export function move(typed: string, path: string, common: Common): Promise<void> {
  return withSource(typed, common, async (engine, source) => {
    await engine.api.editSource({ source, location: absolutePath(path) });
    await finish(engine, source);
  });
}

export function remove(typed: string, common: Common): Promise<void> {
  return withEngine('command', common, async ({ api }) => {
    const { id, location } = await findSource(api, typed);
    await api.removeSource({ source: id });
    tell(`Removed ${location} from the index.`);
  });
}

export function pause(typed: string | undefined, common: Common): Promise<void> {
  return withSource(typed, common, ({ api }, source) => api.setPaused({ source, paused: true }));
}

export function resume(typed: string | undefined, common: Common): Promise<void> {
  return withSource(typed, common, async (engine, source) => {
    await engine.api.setPaused({ source, paused: false });
    await finish(engine, source);
  });
}

export function cancel(typed: string, common: Common): Promise<void> {
  return withSource(typed, common, ({ api }, source) => api.cancelCrawl({ source }));
}

export function watch(common: Common): Promise<void> {
  const stopped = stopRequested();
  return withEngine('resident', common, async (engine) => {
    tell(`Watching ${counted((await engine.api.status()).sources.length, 'source')}. Stop with Ctrl-C.`);
    // Listening for signals does not keep a process alive, and with no sources nothing else may.
    const alive = setInterval(() => {}, 2 ** 31 - 1);
    await withProgress(engine, () => stopped);
    clearInterval(alive);
  });
}

function withSource<Typed extends string | undefined>(
  typed: Typed,
  common: Common,
  work: (engine: Engine, source: Typed extends string ? number : undefined) => Promise<void>,
): Promise<void> {
  return withEngine('command', common, async (engine) => {
    const source = typed === undefined ? undefined : (await findSource(engine.api, typed)).id;
    await work(engine, source as Parameters<typeof work>[1]);
  });
}

/** Waits for the work on some sources, or all, and says how each stands. Throws if one could not be indexed. */
async function finish(engine: Engine, which: number[] | number | undefined, failures: string[] = []): Promise<void> {
  const ids = [which].flat();
  await withProgress(engine, () => Promise.all(ids.map((source) => engine.api.settled({ source }))));
  const status = await engine.api.status();
  const sources = status.sources.filter(({ id }) => which === undefined || ids.includes(id));
  await printLines(sources.flatMap(sourceLines));
  if (status.message) notify(status.message);
  const failed = sources.filter(({ state }) => state === 'failed');
  const messages = [...failures, ...failed.map(({ location, message }) => `${location}: ${message}`)];
  if (messages.length > 0) throw new UserError(messages.join('\n'));
}

/** It is no error, since one command may add both folders and sites. */
function tellOfUnusedFlags({ kind, location }: Source, flags: SourceFlags): void {
  if (kind === 'site') return;
  const unused = siteOptions().filter((option) => option.attributeName() in flags);
  for (const { long } of unused) tell(`${long} is for websites, and does nothing for ${location}.`);
}

/** Undefined when no flag was given, so that adding a source again keeps its options. */
function optionsOf({ data: _, every, seed, delay, ...same }: SourceFlags): SourceOptions | undefined {
  const given = Object.entries({ ...same, everyMinutes: every, seeds: seed, delayMs: delay }).filter(
    ([, value]) => value !== undefined,
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}
