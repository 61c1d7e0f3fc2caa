import { decodeCodePage } from '../decode.ts';
import { damaged } from '../problems.ts';

const CONTINUE = 0x3c;
const StringFlag = { wide: 0x1, phonetic: 0x4, rich: 0x8 } as const;

/** One record of an Excel workbook stream, with the Continue records that hold its overflow (MS-XLS 2.1.4). */
export class BiffRecord {
  #part = 0;
  #at = 0;

  /** `codePage` is given for Excel 5 and 95, whose strings have no flags and are never UTF-16. */
  constructor(
    readonly type: number,
    readonly offset: number,
    readonly parts: Buffer[],
    private readonly codePage: number | undefined,
  ) {}

  get data(): Buffer {
    return this.parts[0];
  }

  get hasMore(): boolean {
    return this.#at < this.parts[this.#part].length || this.#part < this.parts.length - 1;
  }

  seek(at: number): this {
    this.#at = at;
    return this;
  }

  /** A string whose length takes `lengthBytes`. */
  string(lengthBytes: 1 | 2): string {
    const length = this.#number(lengthBytes);
    if (this.codePage) {
      this.#at += length;
      return decodeCodePage(this.parts[this.#part].subarray(this.#at - length, this.#at), this.codePage);
    }
    const flags = this.#number(1);
    const runs = flags & StringFlag.rich ? this.#number(2) : 0;
    const phonetic = flags & StringFlag.phonetic ? this.#number(4) : 0;
    const text = this.characters(length, flags);
    this.#at += runs * 4 + phonetic;
    return text;
  }

  /** Where characters go on in the next part, a byte there says again how wide they are. */
  characters(count: number, firstFlags: number): string {
    let text = '';
    for (let flags = firstFlags; ; flags = this.#number(1)) {
      const wide = (flags & StringFlag.wide) !== 0;
      const part = this.parts[this.#part];
      const end = Math.min(part.length, this.#at + (count - text.length) * (wide ? 2 : 1));
      text += part.toString(wide ? 'utf16le' : 'latin1', this.#at, end);
      this.#at = end;
      if (text.length >= count) return text;
    }
  }

  #number(bytes: number): number {
    while (this.#at >= this.parts[this.#part].length) {
      if (this.#part === this.parts.length - 1) throw damaged();
      this.#at -= this.parts[this.#part++].length;
    }
    this.#at += bytes;
    return this.parts[this.#part].readUIntLE(this.#at - bytes, bytes);
  }
}

/** Each is `type u16, size u16, data`. */
export function* biffRecords(stream: Buffer, codePage: () => number | undefined): Iterable<BiffRecord> {
  for (let at = 0; at + 4 <= stream.length; ) {
    const offset = at;
    const parts: Buffer[] = [];
    do {
      const end = at + 4 + stream.readUInt16LE(at + 2);
      parts.push(stream.subarray(at + 4, end));
      at = end;
    } while (at + 4 <= stream.length && stream.readUInt16LE(at) === CONTINUE);
    yield new BiffRecord(stream.readUInt16LE(offset), offset, parts, codePage());
  }
}
