// What the launcher and the program that it starts both know.

/** The command's name, if nothing but the data folder stands before it. It is wanted before the parser has loaded. */
export function commandWord(argv: string[]): string | undefined {
  if (argv[0] === '--data') return argv[2];
  return argv[0]?.startsWith('--data=') ? argv[1] : argv[0];
}

/** The commonest command has no options, and so need not wait for their parser. */
export function isPlainSearch([command, ...words]: string[]): boolean {
  return command === 'search' && !words.some((word) => word.startsWith('-'));
}

/** The code of the error with which a precompiled script says that it lacks a module. */
export const LEFT_OUT = 'ERR_LEFT_OUT';
