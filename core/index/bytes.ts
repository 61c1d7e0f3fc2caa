/**
 * A capacity that a full segment does not outgrow. Memory that is never written is never resident, whereas growing by
 * doubling leaves the smaller copies behind until they are collected.
 */
export const SEGMENT_CAPACITY = 1 << 24;

/** A growing list of 32-bit integers. */
export class IntList {
  values: Int32Array;
  length = 0;

  constructor(capacity = 256) {
    this.values = new Int32Array(capacity);
  }

  /** Makes room for `extra` more values. */
  reserve(extra: number): void {
    if (this.length + extra <= this.values.length) return;
    const larger = new Int32Array(Math.max(this.values.length * 2, this.length + extra));
    larger.set(this.values);
    this.values = larger;
  }

  push(value: number): void {
    if (this.length === this.values.length) this.reserve(1);
    this.values[this.length++] = value;
  }
}

export const MAX_VARINT_BYTES = 5;

/** Seven bits a byte, lowest first; the top bit says that more follow. Gives the offset after it. */
export function putVarint(bytes: Uint8Array, offset: number, value: number): number {
  let at = offset;
  let rest = value;
  while (rest > 0x7f) {
    bytes[at++] = rest | 0x80;
    rest >>>= 7;
  }
  bytes[at] = rest;
  return at + 1;
}

const FEW_BYTES = 48;

export class ByteWriter {
  bytes: Buffer;
  length = 0;

  constructor(capacity = 4096) {
    this.bytes = Buffer.allocUnsafeSlow(capacity);
  }

  /** Makes room for `extra` more bytes. */
  reserve(extra: number): void {
    if (this.length + extra <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(this.bytes.length * 2, this.length + extra));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }

  varint(value: number): void {
    this.reserve(MAX_VARINT_BYTES);
    this.length = putVarint(this.bytes, this.length, value);
  }

  append(source: Uint8Array): void {
    this.reserve(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
  }

  /** For a few bytes, a loop beats a call into the runtime. */
  appendRange(source: Uint8Array, start: number, end: number): void {
    if (end - start > FEW_BYTES) {
      this.append(new Uint8Array(source.buffer, source.byteOffset + start, end - start));
      return;
    }
    this.reserve(end - start);
    const { bytes } = this;
    let at = this.length;
    for (let i = start; i < end; i++) bytes[at++] = source[i];
    this.length = at;
  }

  /** Short strings are mostly ASCII, where a loop beats a call into the runtime. */
  appendUtf8(text: string): void {
    this.reserve(text.length * 3);
    const { bytes, length } = this;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= 0x80) {
        this.length += bytes.write(text, length);
        return;
      }
      bytes[length + i] = code;
    }
    this.length += text.length;
  }

  padTo(length: number): void {
    this.reserve(length - this.length);
    while (this.length < length) this.bytes[this.length++] = 0;
  }

  view(): Buffer {
    return this.bytes.subarray(0, this.length);
  }
}

export class ByteReader {
  constructor(
    public bytes: Buffer,
    public at = 0,
  ) {}

  varint(): number {
    const { bytes } = this;
    let byte = bytes[this.at++];
    if (byte < 0x80) return byte;
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = bytes[this.at++];
      value |= (byte & 0x7f) << shift;
    }
    return value;
  }
}
