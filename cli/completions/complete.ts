import type { Command, Option } from 'commander';
import { BATCH_FLAGS } from '../batch/flags.ts';
import { withEngine } from '../engine.ts';
import { printLines } from '../terminal/output.ts';
import { oneLine } from '../terminal/text.ts';

/** Prints what the last word, which may be blank, could become. */
export async function complete(program: Command, words: string[]): Promise<void> {
  const current = words.at(-1)?.trim() ?? '';
  const found = await candidates(program, words.slice(0, -1), current);
  await printLines(found.filter((word) => word.startsWith(current) && word === oneLine(word)));
}

async function candidates(program: Command, before: string[], current: string): Promise<string[]> {
  let command = program;
  let awaitingValue: Option | undefined;
  let position = 0;
  let data: string | undefined;
  const options = (): Option[] => [...new Set([...command.options, ...program.options])];
  for (const word of before) {
    if (awaitingValue?.name() === 'data') data = word;
    if (awaitingValue) awaitingValue = undefined;
    else if (word.startsWith('-')) awaitingValue = options().find(({ long, required }) => long === word && required);
    else if (command === program) command = program.commands.find((one) => one.name() === word) ?? program;
    else position++;
  }

  if (!awaitingValue && current.startsWith('-')) {
    if (command.name() === 'batch') return Object.keys(BATCH_FLAGS).map((name) => `-${name}`);
    return [...options().flatMap(({ long }) => long ?? []), '--help'];
  }
  if (!awaitingValue && command === program) {
    return program
      .createHelp()
      .visibleCommands(program)
      .map((one) => one.name());
  }
  const slot = awaitingValue ?? command.registeredArguments[position];
  if (slot?.name() !== 'source') return slot?.argChoices ?? [];
  return withEngine('reader', { data }, async ({ api }) =>
    (await api.status()).sources.map(({ location }) => location),
  );
}
