import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type writeFileAtomic from 'write-file-atomic';
import { UserError } from '../../api/errors.ts';
import { makePrivateFolder } from './folder.ts';

/** A small file that any process may read at any moment, and that no crash leaves half written. */
export class JsonFile<Value extends object> {
  private version?: string;
  private value: Value;

  /** A `disposable` file reads as `defaults` when it is damaged. Any other is refused, so that it is not overwritten. */
  constructor(
    readonly path: string,
    private readonly defaults: Value,
    private readonly options: { disposable?: boolean } = {},
  ) {
    this.value = defaults;
  }

  read(): Value {
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false });
      const version = stats && `${stats.ino} ${stats.mtimeMs} ${stats.size}`;
      if (version !== this.version) this.value = stats ? { ...this.defaults, ...this.parse() } : this.defaults;
      this.version = version;
      return this.value;
    } catch (error) {
      if (this.options.disposable) return this.defaults;
      throw new UserError(`${this.path} cannot be read: ${(error as Error).message}. Mend it or move it away.`);
    }
  }

  change(edit: (value: Value) => Partial<Value>): Value {
    const before = this.read();
    const value = { ...before, ...edit(before) };
    makePrivateFolder(dirname(this.path));
    // Loaded here, because a search writes nothing and has to start fast.
    const write: typeof writeFileAtomic = createRequire(import.meta.url)('write-file-atomic');
    write.sync(this.path, `${JSON.stringify(value, undefined, 2)}\n`, { mode: 0o600 });
    this.version = 'stale';
    return value;
  }

  private parse(): Partial<Value> {
    return JSON.parse(new TextDecoder().decode(readFileSync(this.path)));
  }
}
