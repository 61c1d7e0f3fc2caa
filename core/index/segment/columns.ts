// A column holds one whole number a row, as its distance from the smallest, in the fewest bytes that fit all.
import { DamagedStoreError } from '../errors.ts';
import type { ColumnLayout, SectionWriter, Span } from './layout.ts';
import { PAGE_BYTES, type Pages } from './pages.ts';

type Offsets = Uint8Array | Uint16Array | Uint32Array | Float64Array;

function arrayFor(range: number): {
  new (length: number): Offsets;
  new (buffer: ArrayBuffer): Offsets;
  BYTES_PER_ELEMENT: number;
} {
  if (range < 2 ** 8) return Uint8Array;
  if (range < 2 ** 16) return Uint16Array;
  return range < 2 ** 32 ? Uint32Array : Float64Array;
}

export class ColumnWriter {
  count = 0;
  private values = new Float64Array(64);
  private min = Infinity;
  private max = -Infinity;

  push(value: number): void {
    // Many columns have one value throughout, and those need no room.
    if (value !== this.min || value !== this.max) this.store(value);
    this.count++;
  }

  private store(value: number): void {
    const { count } = this;
    if (count >= this.values.length) {
      const larger = new Float64Array(count * 2);
      larger.set(this.values);
      this.values = larger;
    }
    if (this.min === this.max) this.values.fill(this.min, 0, count);
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    this.values[count] = value;
  }

  /** Leaves it empty. */
  writeTo(out: SectionWriter): ColumnLayout {
    const { count } = this;
    const [min, max] = count > 0 ? [this.min, this.max] : [0, 0];
    const values = this.values.subarray(0, min === max ? 0 : count);
    for (let i = 0; i < values.length; i++) values[i] -= min;
    const offsets = new (arrayFor(max - min))(values.length);
    offsets.set(values);
    this.count = 0;
    this.min = Infinity;
    this.max = -Infinity;
    return { span: out.add(offsets), min, max, count };
  }
}

const UNREAD = new Uint8Array(0);

/** It is read cell by cell until that has cost as much as reading all of it, which ten hits of a search seldom do. */
export class Column {
  readonly min: number;
  readonly max: number;
  readonly count: number;
  private offsets: Offsets = UNREAD;
  private readonly span: Span;
  private cellsRead = 0;

  constructor(
    private readonly pages: Pages,
    { span, min, max, count }: ColumnLayout,
  ) {
    this.min = min;
    this.max = max;
    this.count = count;
    this.span = span;
    if (min !== max && span[1] - span[0] !== count * arrayFor(max - min).BYTES_PER_ELEMENT)
      throw new DamagedStoreError('a column has the wrong length');
  }

  get(row: number): number {
    if (this.offsets !== UNREAD) return this.min + this.offsets[row];
    return this.min === this.max ? this.min : this.min + this.readCell(row);
  }

  /** In a rising column, the first row whose value is at least `value`. */
  firstAtLeast(value: number, from = 0, to = this.count): number {
    let low = from;
    let high = to;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.get(middle) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  rowsWith(value: number): number[] {
    if (value < this.min || value > this.max) return [];
    if (this.min === this.max) return Array.from({ length: this.count }, (_, row) => row);
    const rows: number[] = [];
    const offset = value - this.min;
    const offsets = this.readAll();
    for (let row = offsets.indexOf(offset); row >= 0; row = offsets.indexOf(offset, row + 1)) rows.push(row);
    return rows;
  }

  private readCell(row: number): number {
    const [start, end] = this.span;
    if (++this.cellsRead * PAGE_BYTES >= end - start) return this.readAll()[row];
    const width = (end - start) / this.count;
    const cell = this.pages.borrow(start + row * width, start + (row + 1) * width);
    return width === Float64Array.BYTES_PER_ELEMENT ? cell.readDoubleLE() : cell.readUIntLE(0, width);
  }

  private readAll(): Offsets {
    if (this.offsets === UNREAD)
      this.offsets = new (arrayFor(this.max - this.min))(this.pages.read(...this.span).buffer as ArrayBuffer);
    return this.offsets;
  }
}
