// chokidar follows only the folders here. Tracking each file as well would cost about 3 KB a file, and the index
// already knows the files: any raw event is a hint to look at that path.
import { lstatSync, type Stats } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { Gate, type GateOptions } from './gate.ts';
import { Hints } from './hints.ts';
import { isWithin } from './paths.ts';
import { affectsRules } from './rules.ts';
import { identityOf } from './walk.ts';
import type { WatchBudget } from './watch-limits.ts';

/** How long may pass between a scan of a folder and the start of its watch, once the first listing is done. */
const CATCH_UP_MS = 10_000;
/** Starting again lists every folder, so it waits this many times as long as that took. */
const RESTART_PATIENCE = 10;
const SOONEST_RESTART_MS = 300;
const SETTING_UP_MS = 3000;

export interface WatchListener {
  changed(paths: string[]): void;
  /** Every folder has been listed. */
  ready(): void;
  /** Some folders are not watched. */
  incomplete(): void;
}

function folderIdentity(path: string, known?: Stats): string | undefined {
  try {
    const stats = known ?? lstatSync(path);
    return stats.isDirectory() ? identityOf(stats) : undefined;
  } catch {
    return undefined;
  }
}

/** Watches a folder, or one file, from now on. Start it before the scan that it is to follow. */
export class Watcher {
  private readonly hints: Hints;
  /** The folders that are followed, and since when. */
  private readonly folders = new Map<string, { identity: string; since: number }>();
  /** Followed folders that may have been moved away or deleted since the last batch of hints. */
  private readonly left = new Set<string>();
  private watcher?: FSWatcher;
  private listingMs = 0;
  private restart?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly options: GateOptions & { isFile?: boolean },
    private readonly budget: WatchBudget,
    private readonly listener: WatchListener,
  ) {
    this.hints = new Hints(options.root, (paths) => {
      // When one folder quickly takes another's place, chokidar can be left watching the old one.
      if ([...this.left].some((path) => folderIdentity(path))) this.startAgain();
      this.left.clear();
      listener.changed(paths);
    });
    this.start(Date.now());
  }

  close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.restart);
    this.hints.close();
    return this.stop();
  }

  /** Changes from `since` on may have gone unheard. */
  private start(since: number): void {
    const { root, isFile } = this.options;
    const top = isFile ? dirname(root) : root;
    const gate = new Gate(this.options);
    const started = performance.now();
    let listed = false;
    // Developers set this for other tools. It overrides every option, and polling folders hears of no save.
    delete process.env.CHOKIDAR_USEPOLLING;
    this.watcher = watch(top, {
      followSymlinks: false,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      atomic: false,
      depth: isFile ? 0 : undefined,
      ignored: (slashed, stats) => {
        const path = normalize(slashed);
        // chokidar lists a folder just after it starts to watch it: what is fresh by then may have gone unheard.
        if (stats && stats.ctimeMs > (listed ? Date.now() : since) - CATCH_UP_MS) this.hint(path);
        return path !== top && (isFile || !isWithin(path, root) || !this.follows(gate, path, stats));
      },
    })
      .on('ready', () => {
        listed = true;
        this.listingMs = performance.now() - started;
        this.listener.ready();
      })
      .on('raw', (event, name, details) =>
        this.heard(event, (details as { watchedPath?: string }).watchedPath ?? top, name),
      )
      .on('unlinkDir', (path) => {
        if (this.folders.delete(path)) this.budget.left++;
        this.left.add(path);
        this.hint(path === top ? root : path);
      })
      .on('error', () => this.listener.incomplete());
  }

  private async stop(): Promise<void> {
    const { watcher } = this;
    this.watcher = undefined;
    this.budget.left += this.folders.size;
    this.folders.clear();
    await watcher?.close();
  }

  private startAgain(): void {
    const since = Date.now();
    const again = async (): Promise<void> => {
      await this.stop();
      this.restart = undefined;
      if (!this.closed) this.start(since);
    };
    if (!this.closed)
      this.restart ??= setTimeout(again, Math.max(SOONEST_RESTART_MS, RESTART_PATIENCE * this.listingMs));
  }

  private follows(gate: Gate, path: string, stats?: Stats): boolean {
    if (this.folders.has(path)) return true;
    const identity = folderIdentity(path, stats);
    try {
      if (!identity || !gate.reach(path).scope) return false;
    } catch {
      return false;
    }
    if (this.budget.left <= 0) {
      this.listener.incomplete();
      return false;
    }
    this.budget.left--;
    this.folders.set(path, { identity, since: Date.now() });
    return true;
  }

  private heard(event: string, folder: string, name: string | null): void {
    const path = join(folder, name ?? '');
    // macOS and Windows report all that happens below the root, also in folders that are left out.
    if (![path, dirname(path)].includes(this.options.root) && !this.folders.has(dirname(path))) return;
    const followed = event === 'rename' ? this.folders.get(path) : undefined;
    // One that is back already may have been away just as its watch was to start.
    if (followed && (Date.now() - followed.since < SETTING_UP_MS || followed.identity !== folderIdentity(path))) {
      this.left.add(path);
    }
    const changesRules = !this.options.isFile && affectsRules(basename(path));
    if (changesRules && basename(path) === '.gitignore') this.startAgain();
    this.hint(changesRules ? dirname(path) : path);
  }

  private hint(path: string): void {
    if (!this.closed && isWithin(path, this.options.root)) this.hints.add(path);
  }
}
