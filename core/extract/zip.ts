import { isUtf8 } from 'node:buffer';
import { closeSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { UserError } from '../api/errors.ts';
import { metered } from './containers.ts';
import { damaged, locked } from './problems.ts';
import { memorySource, openRegularFile, readAt, type Source, streamSource } from './source.ts';
import type { Context } from './types.ts';

const UTF8_NAME_FLAG = 0x800;
/** Setting up a stream takes ten times as long as unpacking a small entry in one go. */
const SMALL_ENTRY_BYTES = 256 * 1024;

/** A zip file, whether an archive or an office document. Close it when done. */
export class Zip {
  readonly #file: ZipFile;
  /** All its bytes, or the descriptor that `#file` reads from. */
  readonly #content: Buffer | number;
  readonly #context: Context;
  #stream: Readable | undefined;

  private constructor(file: ZipFile, content: Buffer | number, context: Context) {
    this.#file = file;
    this.#content = content;
    this.#context = context;
  }

  static async open(source: Source, context: Context): Promise<Zip> {
    // Decoding names here keeps one odd path from making yauzl refuse the whole file.
    const options = { autoClose: false, decodeStrings: false };
    const content = source.path ? openRegularFile(source.path).descriptor : await source.bytes();
    if (typeof content !== 'number') return new Zip(await yauzl.fromBufferPromise(content, options), content, context);
    try {
      return new Zip(await yauzl.fromFdPromise(content, options), content, context);
    } catch (error) {
      closeSync(content);
      throw error;
    }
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
    if (Math.max(entry.compressedSize, entry.uncompressedSize) <= SMALL_ENTRY_BYTES) {
      return memorySource({ name }, await this.#unpack(entry));
    }
    this.#stream = await this.#file.openReadStreamPromise(entry);
    // The source reports a fault when it is read; one in a part that nobody reads is of no interest.
    this.#stream.on('error', () => {});
    return streamSource({ name }, metered(this.#stream, this.#context), entry.uncompressedSize);
  }

  async #unpack(entry: Entry): Promise<Buffer> {
    const { compressedSize, uncompressedSize } = entry;
    const content = this.#content;
    const { fileDataStart: start } = await this.#file.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed =
      typeof content === 'number'
        ? readAt(content, start, compressedSize)
        : content.subarray(start, start + compressedSize);
    const isStored = entry.compressionMethod === 0 || compressedSize === 0;
    const bytes = isStored ? packed : inflateRawSync(packed, { maxOutputLength: SMALL_ENTRY_BYTES });
    if (bytes.length !== uncompressedSize) throw damaged();
    this.#context.unpacked(bytes.length);
    return bytes;
  }

  close(): void {
    this.#stream?.destroy();
    this.#file.close();
  }
}
