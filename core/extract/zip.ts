import { isUtf8 } from 'node:buffer';
import type { Readable } from 'node:stream';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { UserError } from '../api/errors.ts';
import { metered } from './containers.ts';
import { locked } from './problems.ts';
import { type Source, streamSource } from './source.ts';
import type { Context } from './types.ts';

const UTF8_NAME_FLAG = 0x800;

/** A zip file, whether an archive or an office document. Close it when done. */
export class Zip {
  readonly #file: ZipFile;
  readonly #context: Context;
  #stream: Readable | undefined;

  private constructor(file: ZipFile, context: Context) {
    this.#file = file;
    this.#context = context;
  }

  static async open(source: Source, context: Context): Promise<Zip> {
    // Decoding names here keeps one odd path from making yauzl refuse the whole file.
    const options = { autoClose: false, decodeStrings: false };
    const file = source.path
      ? await yauzl.openPromise(source.path, options)
      : await yauzl.fromBufferPromise(await source.bytes(), options);
    return new Zip(file, context);
  }

  async *entries(): AsyncIterable<[path: string, entry: Entry]> {
    for await (const entry of this.#file.eachEntry()) {
      this.#context.heartbeat?.();
      // macOS writes UTF-8 names without saying so.
      const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_NAME_FLAG : 0);
      const path = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      if (!path.endsWith('/')) yield [path, entry];
    }
  }

  /** Ends the reading of the entry before. */
  async read(entry: Entry, name: string): Promise<Source> {
    if (entry.isEncrypted()) throw locked();
    if (!entry.canDecodeFileData()) throw new UserError('It is compressed by a method that Dowser cannot read.');
    this.#stream?.destroy();
    this.#stream = await this.#file.openReadStreamPromise(entry);
    // The source reports a fault when it is read; one in a part that nobody reads is of no interest.
    this.#stream.on('error', () => {});
    return streamSource({ name }, metered(this.#stream, this.#context), entry.uncompressedSize);
  }

  close(): void {
    this.#stream?.destroy();
    this.#file.close();
  }
}
