// The commands that look at the index, or look after it.

import { toJson } from '../../core/engine/export/json.ts';
import { type Common, withEngine } from '../engine.ts';
import { findLocation, findSource } from '../locations.ts';
import { print, printLines, styled } from '../terminal/output.ts';

import { problemLine, statusLines } from '../terminal/status.ts';
import { byteSize, oneLine, printable } from '../terminal/text.ts';

interface JsonOptions extends Common {
  json?: boolean;
}

export function show(typed: string, common: Common): Promise<void> {
  return withEngine('reader', common, async (engine) => {
    const found = await findLocation(engine.api, typed);
    for (const { location, text } of await engine.text(found)) {
      if (location !== found) await printLines([styled('bold', `==> ${location} <==`)]);
      const safe = printable(text);
      await print(safe === '' || safe.endsWith('\n') ? safe : `${safe}\n`);
    }
  });
}

export function status(options: JsonOptions): Promise<void> {
  return withEngine('reader', options, async ({ api }) => {
    const status = await api.status();
    if (!options.json) return printLines(statusLines(status));
    for (const source of status.sources) {
      if (source.problemCount > source.problems.length) source.problems = await api.problems({ source: source.id });
    }
    await printLines([toJson(status)]);
  });
}

export function problems(typed: string | undefined, options: JsonOptions): Promise<void> {
  return withEngine('reader', options, async ({ api }) => {
    const ids =
      typed === undefined ? (await api.status()).sources.map(({ id }) => id) : [(await findSource(api, typed)).id];
    const all = (await Promise.all(ids.map((source) => api.problems({ source })))).flat();
    await printLines(options.json ? [toJson(all)] : all.map(problemLine));
  });
}

export function why(typed: string, options: JsonOptions): Promise<void> {
  return withEngine('reader', options, async ({ api }) => {
    const answer = await api.why({ location: await findLocation(api, typed) });
    await printLines([options.json ? toJson(answer) : oneLine(answer.reason)]);
  });
}

export function compact(common: Common): Promise<void> {
  return withEngine('command', common, async ({ api }) => {
    const before = (await api.status()).bytesOnDisk;
    await api.compact();
    await printLines([
      `The index took ${byteSize(before)} and now takes ${byteSize((await api.status()).bytesOnDisk)}.`,
    ]);
  });
}
