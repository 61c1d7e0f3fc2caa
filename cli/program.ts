// Every command and option, once: the parser, the help and the completions all read this.
// Each command's code is loaded only when it runs.
import { Argument, Command, Option } from 'commander';
import { FILTERS } from '../core/api/filters.ts';
import { version } from '../package.json';
import { batchHelp } from './batch/flags.ts';
import { commandWord } from './launching.ts';
import { jsonOption, onlyOption, queryOptions, sourceOptions, wholeNumber } from './options.ts';
import { offer } from './terminal/output.ts';
import { printable } from './terminal/text.ts';

const EXPORTS = ['documents', 'words', 'index', 'links', 'results'];
const SHELLS = ['bash', 'zsh', 'fish', 'powershell'];

const SEARCH_HELP = `
Query:
  budget 2026             all of the words    "annual report"     a phrase
  cat OR dog              either              "tax refund"~5      words near each other
  report -draft           without a word      photo*              any ending

Filters:
${FILTERS.map(({ example, description }) => `  ${example.padEnd(28)}${description}`).join('\n')}`;

export function defineProgram(argv: string[]): Command {
  const program = new Command('dowser')
    .description('One search box for your folders and the websites you choose.')
    .version(version, '--version')
    .option('--data <folder>', "the data folder (default: DOWSER_DATA, else the system's usual place)")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => offer('stdout', text),
      writeErr: (text) => offer('stderr', text),
      outputError: (text, write) => write(printable(text.replace(/^error/, 'dowser'))),
    })
    .exitOverride();

  /** The action gets the arguments, then the options. */
  function command(usage: string, description: string, options: Option[], load: () => Promise<Action>): Command {
    const made = program.command(usage).description(description);
    for (const option of options) made.addOption(option);
    return made.action(async () => (await load())(...(made.processedArgs as never[]), made.optsWithGlobals() as never));
  }

  /** In a query `-word` is not an option, though `-h` alone asks for help. `--word` is, unless it follows `--`. */
  function takesQuery(made: Command): Command {
    const escaped = argv.includes('--') ? argv.slice(argv.indexOf('--') + 1) : [];
    if (argv.at(-2) !== made.name()) made.helpOption('--help');
    return made.allowUnknownOption().hook('preAction', () => {
      const unknown = made.args.find((word) => /^--[a-z][\w-]*(=|$)/i.test(word) && !escaped.includes(word));
      if (unknown) made.error(`error: unknown option '${unknown}'. To search for it, put -- before the query.`);
    });
  }

  const sources = (): Promise<typeof import('./commands/sources.ts')> => import('./commands/sources.ts');
  const store = (): Promise<typeof import('./commands/store.ts')> => import('./commands/store.ts');

  program.commandsGroup('Search:');
  takesQuery(
    command(
      'search [query...]',
      'search the index',
      [
        ...queryOptions('10'),
        new Option('--queries <file>', 'answer each line of a file, or of standard input for -'),
        jsonOption(),
        new Option('--locations', 'print only the locations of the hits and their copies').conflicts('json'),
      ],
      async () => (await import('./commands/search.ts')).search,
    ),
  ).addHelpText('after', SEARCH_HELP);
  // Defining the other commands would add a fiftieth to the time of a search.
  if (commandWord(argv) === 'search') return program;
  command('show <location>', "print a document's stored text", [], async () => (await store()).show);
  takesQuery(
    command('open [query...]', 'open the desktop launcher', [], async () => (await import('./commands/open.ts')).open),
  );

  program.commandsGroup('Sources:');
  command(
    'add <target...>',
    'index folders, files or sites, and return once they are searchable',
    [
      new Option('--records', 'the file holds JSON Lines: _id or id, title, text and optional url on each line'),
      new Option('--bookmarks', "the file holds a browser's bookmarks, or a URL a line").conflicts('records'),
      ...sourceOptions(),
    ],
    async () => (await sources()).add,
  );
  command(
    'update [source]',
    'check one source, or all, for changes now',
    [
      new Option('--ocr', 'also read the scanned pages that are waiting'),
      new Option('--retry', 'try again what failed'),
    ],
    async () => (await sources()).update,
  );
  command(
    'edit <source>',
    "change a source's options",
    [new Option('--reset', 'first put every option back to its default'), ...sourceOptions()],
    async () => (await sources()).edit,
  );
  command('move <source> <path>', 'point a source at where it has moved', [], async () => (await sources()).move);
  command('remove <source>', 'take a source out of the index', [], async () => (await sources()).remove);
  command('pause [source]', 'pause indexing of one source, or all', [], async () => (await sources()).pause);
  command('resume [source]', 'carry on after a pause', [], async () => (await sources()).resume);
  command('cancel <source>', 'end a crawl, keeping its pages so far', [], async () => (await sources()).cancel);
  command('watch', 'keep the sources current until stopped', [], async () => (await sources()).watch);

  program.commandsGroup('The index:');
  command('status', 'list the sources and their state', [jsonOption()], async () => (await store()).status);
  command('problems [source]', 'list what could not be read', [jsonOption()], async () => (await store()).problems);
  command(
    'why <location>',
    'say why a file or page is, or is not, indexed',
    [jsonOption()],
    async () => (await store()).why,
  );
  command(
    'check',
    'verify the index',
    [new Option('--rebuild', 'first discard it and read every source again')],
    async () => (await import('./commands/check.ts')).check,
  );
  command('compact', 'give unused space back to the disk', [], async () => (await store()).compact);
  takesQuery(
    command(
      'export',
      'write out documents, word counts, the inverted index, the link graph or search results',
      [
        new Option('--output <file>', 'write here instead of to standard output'),
        ...[new Option('--format <format>', 'default: json').choices(['json', 'csv']), ...queryOptions('all')].map(
          (option) => option.helpGroup('Options for results:'),
        ),
      ],
      async () => (await import('./commands/export.ts')).exportCommand,
    )
      .addArgument(new Argument('[what]', 'what to export').choices(EXPORTS).default('documents'))
      .argument('[query...]', 'the query, for results'),
  );

  program.commandsGroup('For other programs:');
  command(
    'serve',
    'serve the search interface and a JSON API, keeping the sources current',
    [
      wholeNumber('--port <n>', 'default: 8080, or any free port if that is taken', 0, 65_535),
      new Option('--host <address>', 'listen here; anywhere but loopback needs --source').default('127.0.0.1'),
      new Option('--origin <url>', 'the address that visitors use, if a name or proxy stands between'),
      onlyOption(),
      new Option('--manage', 'let visitors change sources and settings').conflicts('source'),
      new Option('--token <token>', 'default: a new random one').env('DOWSER_TOKEN'),
    ],
    async () => (await import('./serve/serve.ts')).serve,
  );
  command(
    'mcp',
    'answer an AI assistant over standard input and output, read-only',
    [onlyOption()],
    async () => (await import('./mcp/mcp.ts')).mcp,
  );
  command(
    'batch [flags...]',
    'build a temporary index, search it and write JSON files',
    [],
    async () => (await import('./batch/batch.ts')).batch,
  )
    .allowUnknownOption()
    .addHelpText('after', batchHelp);
  command(
    'completions',
    'print the script that completes commands in a shell',
    [],
    async () => (await import('./completions/scripts.ts')).printScript,
  ).addArgument(new Argument('<shell>', 'which shell').choices(SHELLS));
  program
    .command('complete [words...]', { hidden: true })
    .action(async (words: string[]) => (await import('./completions/complete.ts')).complete(program, words));

  return program;
}

type Action = (...values: never[]) => Promise<void>;
