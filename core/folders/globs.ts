import { sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';

export interface GlobOptions {
  exclude?: string[];
  include?: string[];
}

export function withSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

/** As .gitignore syntax wants a path: relative, with a slash at the end of a folder's. */
export function forMatching(relativePath: string, isFolder: boolean): string {
  return isFolder ? `${relativePath}/` : relativePath;
}

export function matcherOf(patterns: string, ignorecase: boolean): Ignore {
  // Without allowRelativePaths it throws for a name made of dots.
  return ignore({ ignorecase, allowRelativePaths: true }).add(patterns);
}

/** The user's own rules for one source, in the syntax of .gitignore. Paths are relative to the source. */
export class Globs {
  private readonly excluded: { glob: string; matcher: Ignore }[];
  private readonly included: { matcher: Ignore; above: Ignore }[];

  constructor(root: string, { exclude = [], include = [] }: GlobOptions) {
    this.excluded = exclude.map((glob) => ({ glob, matcher: matcherOf(anchored(glob, root), true) }));
    this.included = include.map((written) => {
      // Lifting the rule on a folder must not lift those on the keys inside it.
      const glob = anchored(written, root).replace(/(?<=.)(?:\/\*+)+$/, '/');
      return { matcher: matcherOf(glob, true), above: matcherOf(ancestorsOf(glob).join('\n'), true) };
    });
  }

  /** The name of the user's rule that leaves this out. */
  rule(path: string, isFolder: boolean): string | undefined {
    const found = this.excluded.find(({ matcher }) => matcher.ignores(forMatching(path, isFolder)));
    return found && `Your rule ${found.glob}`;
  }

  /** Whether a glob names this very path, and not merely a folder above it. */
  lifts(path: string, isFolder: boolean): boolean {
    const parent = path.slice(0, path.lastIndexOf('/') + 1);
    return this.included.some(
      ({ matcher }) => matcher.ignores(forMatching(path, isFolder)) && !(parent && matcher.ignores(parent)),
    );
  }

  /** Whether a glob names something inside this folder, so that it has to be entered even if left out. */
  liftsBelow(folder: string): boolean {
    return this.included.some(({ above }) => above.ignores(forMatching(folder, true)));
  }
}

/** People also write a path from the top of the disk, or from `./`. */
function anchored(written: string, root: string): string {
  const glob = withSlashes(written);
  const top = withSlashes(root).replace(/\/$/, '');
  if (glob.startsWith(`${top}/`)) return glob.slice(top.length);
  return glob.replace(/^\.\//, '/').replace(/^[#!]/, '\\$&');
}

/** The topmost folder that a glob with several parts passes through. */
function ancestorsOf(glob: string): string[] {
  const parts = glob.split('/').filter(Boolean);
  if (parts[0] !== '**') return parts.length > 1 ? [`/${parts[0]}/`] : [];
  return parts.length > 2 ? [`${parts[1]}/`] : [];
}
