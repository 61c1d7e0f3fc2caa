// chokidar follows only the folders here. Tracking each file as well would cost about 3 KB a file, and the index
// already knows the files: any raw event is a hint to look at that path.
import { lstatSync, type Stats } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { Gate, type GateOptions } from './gate.ts';
import { Hints } from './hints.ts';
import { isWithin } from './paths.ts';
import { affectsRules } from './rules.ts';
import type { WatchBudget } from './watch-limits.ts';

/** How long may pass between a scan of a folder and the start of its watch, once the first listing is done. */
const CATCH_UP_MS = 10_000;

export interface WatchListener {
  changed(paths: string[]): void;
  /** Every folder has been listed. */
  ready(): void;
  /** Some folders are not watched. */
  incomplete(): void;
}

/** Watches a folder, or one file, from now on. Start it before the scan that it is to follow. */
export class Watcher {
  private readonly hints: Hints;
  private readonly folders = new Set<string>();
  private watcher?: FSWatcher;
  private rulesChanged = false;
  private closed = false;

  constructor(
    private readonly options: GateOptions & { isFile?: boolean },
    private readonly budget: WatchBudget,
    private readonly listener: WatchListener,
  ) {
    this.hints = new Hints(options.root, (paths) => {
      if (this.rulesChanged) void this.stop().then(() => this.closed || this.start());
      this.rulesChanged = false;
      listener.changed(paths);
    });
    this.start();
  }

  close(): Promise<void> {
    this.closed = true;
    this.hints.close();
    return this.stop();
  }

  private start(): void {
    if (this.watcher) return;
    const { root, isFile } = this.options;
    const top = isFile ? dirname(root) : root;
    const gate = new Gate(this.options);
    let startedAt: number | undefined = Date.now();
    this.watcher = watch(top, {
      followSymlinks: false,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      atomic: false,
      depth: isFile ? 0 : undefined,
      ignored: (slashed, stats) => {
        const path = normalize(slashed);
        if (path === top) return false;
        // chokidar lists a folder just after it starts to watch it: what is fresh by then may have gone unheard.
        if (stats && stats.ctimeMs > (startedAt ?? Date.now()) - CATCH_UP_MS) this.hint(path);
        return isFile || !isWithin(path, root) || !this.follows(gate, path, stats);
      },
    })
      .on('ready', () => {
        startedAt = undefined;
        this.listener.ready();
      })
      .on('raw', (_event, name, details) => this.heard((details as { watchedPath?: string }).watchedPath ?? top, name))
      .on('unlinkDir', (path) => {
        if (this.folders.delete(path)) this.budget.left++;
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

  private follows(gate: Gate, path: string, stats?: Stats): boolean {
    if (this.folders.has(path)) return true;
    try {
      if (!(stats ?? lstatSync(path)).isDirectory() || !gate.reach(path).scope) return false;
    } catch {
      return false;
    }
    if (this.budget.left <= 0) {
      this.listener.incomplete();
      return false;
    }
    this.budget.left--;
    this.folders.add(path);
    return true;
  }

  private heard(folder: string, name: string | null): void {
    const path = join(folder, name ?? '');
    // macOS and Windows report all that happens below the root, also in folders that are left out.
    if (![path, dirname(path)].includes(this.options.root) && !this.folders.has(dirname(path))) return;
    if (this.options.isFile || !affectsRules(basename(path))) {
      this.hint(path);
      return;
    }
    this.rulesChanged ||= basename(path) === '.gitignore';
    this.hint(dirname(path));
  }

  private hint(path: string): void {
    if (!this.closed && isWithin(path, this.options.root)) this.hints.add(path);
  }
}
