// The one gate: the scan, the watcher, archive members and "why" all ask here.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type GitRules, gitIgnores, gitRulesAround, gitRulesIn } from './git.ts';
import { type GlobOptions, Globs, withSlashes } from './globs.ts';
import { asFolder } from './paths.ts';
import { RULES, ruleForContents, ruleForName } from './rules.ts';

export interface GateOptions extends GlobOptions {
  root: string;
  /** Dowser's own folders, which no glob lets in. */
  own?: string[];
  /** The roots of other sources, which answer for all that is inside them. */
  nested?: string[];
}

/** The rules in force inside one folder. */
export interface Scope {
  /** With a separator at its end. */
  folder: string;
  /** From the root, with a slash at its end; empty for the root. */
  relative: string;
  git: GitRules;
  /** Set in a folder that is left out, and entered only to reach what a glob lets in. */
  inherited?: string;
}

/** A folder that can be walked has a scope; one that is left out has a rule. It may have both. */
export interface Opened {
  rule?: string;
  scope?: Scope;
  names: string[];
}

/** Hidden by the system and not by their names, or not real files. */
const SYSTEM_FOLDERS = new Set([
  ...(process.platform === 'win32' ? [join(homedir(), 'AppData')] : ['/proc', '/sys', '/dev']),
  ...(process.platform === 'darwin' ? [join(homedir(), 'Library')] : []),
]);

/** Remembers the ignore files that it has read, so make a new one for each pass. */
export class Gate {
  readonly root: string;
  readonly nested: Set<string>;
  private readonly own: Set<string>;
  private readonly globs: Globs;
  private readonly reached = new Map<string, Omit<Opened, 'names'>>();
  private listing?: { folder: string; names: Set<string> };

  constructor(options: GateOptions) {
    this.root = options.root;
    this.nested = new Set(options.nested);
    this.own = new Set(options.own);
    this.globs = new Globs(options.root, options);
  }

  ruleForFile(parent: Scope, name: string, size: number): string | undefined {
    const relative = parent.relative + name;
    const rule =
      parent.inherited ??
      ruleForName(name, false, size) ??
      (gitIgnores(parent.git, parent.folder + name, false) ? RULES.git : undefined);
    return this.decide(relative, false, rule);
  }

  /** Like `open`, this throws if the folder cannot be listed. */
  openRoot(): Opened {
    const names = readdirSync(this.root);
    const git = gitRulesIn(this.root, gitRulesAround(this.root), (name) => names.includes(name));
    return { names, scope: { folder: asFolder(this.root), relative: '', git } };
  }

  open(parent: Scope, name: string): Opened {
    const path = parent.folder + name;
    const relative = parent.relative + name;
    const firm = this.own.has(path) ? RULES.own : this.globs.rule(relative, true);
    if (firm) return { rule: firm, names: [] };

    const lifted = this.globs.lifts(relative, true);
    const passable = this.globs.liftsBelow(relative);
    const ignored = gitIgnores(parent.git, path, true);
    let rule = lifted
      ? undefined
      : (parent.inherited ?? ruleForFolder(path, name) ?? (ignored ? RULES.git : undefined));
    if (rule && !passable) return { rule, names: [] };
    if (this.nested.has(path)) return { rule, names: [] };

    const names = readdirSync(path);
    if (!lifted) rule ??= ruleForContents(names);
    if (rule && !passable) return { rule, names: [] };
    const git = gitRulesIn(path, ignored ? [] : parent.git, (held) => names.includes(held));
    return { rule, names, scope: { folder: asFolder(path), relative: `${relative}/`, git, inherited: rule } };
  }

  /** Goes down from the root to a folder, following no link. Throws if a folder on the way cannot be listed. */
  reach(folder: string): Omit<Opened, 'names'> {
    let found = this.reached.get(folder);
    if (!found) {
      const { rule, scope } = folder === this.root ? this.openRoot() : this.step(folder);
      found = { rule, scope };
      this.reached.set(folder, found);
    }
    return found;
  }

  /** Whether its folder lists this very spelling. Where letter case is ignored, a renamed file answers to its old name. */
  isListed(path: string): boolean {
    const folder = dirname(path);
    if (this.listing?.folder !== folder) this.listing = { folder, names: new Set(readdirSync(folder)) };
    return this.listing.names.has(basename(path));
  }

  /** For a member of the container at `container`, by its path inside that. */
  ruleForMember(container: string, member: string): string | undefined {
    const names = member.split(/[\\/]/).filter((name) => name !== '' && name !== '.' && name !== '..');
    let relative = this.relative(container);
    for (const [index, name] of names.entries()) {
      const isFolder = index < names.length - 1;
      relative += `/${name}`;
      const named = ruleForName(name, isFolder);
      const maildir = named === RULES.hidden && /^(?:cur|new)$/.test(names[index + 1]);
      const rule = this.decide(relative, isFolder, maildir ? undefined : named);
      if (rule) return rule;
    }
    return undefined;
  }

  /** Whether the user asked for this very file, by adding it or by a glob. */
  lifts(path: string): boolean {
    return path === this.root || this.globs.lifts(this.relative(path), false);
  }

  private relative(path: string): string {
    return withSlashes(path.slice(asFolder(this.root).length)) || basename(path);
  }

  private step(folder: string): Omit<Opened, 'names'> {
    const above = this.reach(dirname(folder));
    if (!above.scope) return above;
    return lstatSync(folder).isDirectory() ? this.open(above.scope, basename(folder)) : {};
  }

  private decide(relative: string, isFolder: boolean, builtIn: string | undefined): string | undefined {
    return (
      this.globs.rule(relative, isFolder) ?? (builtIn && !this.globs.lifts(relative, isFolder) ? builtIn : undefined)
    );
  }
}

function ruleForFolder(path: string, name: string): string | undefined {
  if (SYSTEM_FOLDERS.has(path)) return RULES.system;
  const rule = ruleForName(name, true);
  const isMaildir = rule === RULES.hidden && existsSync(join(path, 'cur')) && existsSync(join(path, 'new'));
  return isMaildir ? undefined : rule;
}
