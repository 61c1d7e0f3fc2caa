// The options that several commands share.
import { InvalidArgumentError, Option } from 'commander';
import { MATCH_MODES, RANKINGS } from '../core/api/search.ts';

export function wholeNumber(flags: string, description: string, least = 0, most = 2 ** 31 - 1): Option {
  return new Option(flags, description).argParser((text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
      throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  });
}

function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; repeatable`).argParser((value, earlier: string[] = []) => {
    if (value === '') throw new InvalidArgumentError('It cannot be empty.');
    return [...earlier, value];
  });
}

export function jsonOption(): Option {
  return new Option('--json', 'print JSON');
}

export function onlyOption(): Option {
  return repeatable('--source <source>', 'answer from this source alone');
}

export function queryOptions(defaultLimit: string): Option[] {
  return [
    wholeNumber('--limit <n>', `how many hits (default: ${defaultLimit})`),
    wholeNumber('--offset <n>', 'skip this many hits'),
    new Option('--prefix', 'the last word is unfinished'),
    new Option('--match <mode>', 'auto: all words, then partial matches if those are few').choices(MATCH_MODES),
    new Option('--rank <ranking>', 'how to order hits (default: best)').choices(RANKINGS),
    new Option('--literal', 'do not correct spelling'),
    new Option('--explain', 'show the parts of each score'),
    new Option('--bare', 'hits only: no snippets, total or facets'),
  ];
}

export function sourceOptions(): Option[] {
  return [
    repeatable('--exclude <glob>', 'leave out these paths or URLs'),
    repeatable('--include <glob>', 'in a folder, lift the skip rules for these; on a site, follow only these'),
    wholeNumber('--every <minutes>', 'how often to check for changes; 0 for never'),
    new Option('--ocr-pictures', "read the text in a folder's pictures"),
    ...siteOptions().map((option) => option.helpGroup('Options for sites:')),
  ];
}

export function siteOptions(): Option[] {
  return [
    repeatable('--seed <url>', 'another page to start from'),
    wholeNumber('--depth <n>', 'follow links this far from a seed'),
    wholeNumber('--max-pages <n>', 'stop after this many pages', 1),
    new Option('--order <order>', 'which links to follow first (default: breadth)').choices(['breadth', 'depth']),
    new Option('--scope <scope>', 'where to stay (default: folder)').choices(['folder', 'host', 'domain', 'any']),
    wholeNumber('--delay <ms>', 'wait between requests to a host'),
    wholeNumber('--connections <n>', 'requests at once', 1, 64),
    new Option('--render', "run the site's scripts first, which only the desktop app can"),
  ];
}
