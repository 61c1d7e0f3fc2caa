import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Ignore } from 'ignore';
import { forMatching, matcherOf, withSlashes } from './globs.ts';
import { asFolder } from './paths.ts';
import { isPlaceholder } from './placeholders.ts';

const LARGEST_IGNORE_FILE = 2 ** 20;

/** The ignore files that apply in a folder, innermost first; undefined outside a repository. */
export type GitRules = { folder: string; matcher: Ignore }[] | undefined;

function readIgnoreFile(folder: string, name: string): NonNullable<GitRules> {
  const path = join(folder, name);
  try {
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > LARGEST_IGNORE_FILE || isPlaceholder(path, stats)) return [];
    return [{ folder: asFolder(folder), matcher: matcherOf(readFileSync(path, 'utf8'), process.platform !== 'linux') }];
  } catch {
    return [];
  }
}

/** The rules inside a folder, given those around it and what it holds. */
export function gitRulesIn(folder: string, around: GitRules, holds: (name: string) => boolean): GitRules {
  // A repository at the home folder keeps settings, and usually ignores everything else.
  const startsRepository = holds('.git') && folder !== homedir();
  const rules = startsRepository ? readIgnoreFile(folder, '.git/info/exclude') : around;
  return rules && holds('.gitignore') ? [...readIgnoreFile(folder, '.gitignore'), ...rules] : rules;
}

/** The rules that reach a source from a repository above it. They lapse if they cover the source itself. */
export function gitRulesAround(folder: string): GitRules {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  const rules = gitRulesIn(parent, gitRulesAround(parent), (name) => existsSync(join(parent, name)));
  return gitIgnores(rules, folder, true) ? [] : rules;
}

export function gitIgnores(rules: GitRules, path: string, isFolder: boolean): boolean {
  for (const { folder, matcher } of rules ?? []) {
    const { ignored, unignored } = matcher.test(forMatching(withSlashes(path.slice(folder.length)), isFolder));
    if (ignored || unignored) return ignored;
  }
  return false;
}
