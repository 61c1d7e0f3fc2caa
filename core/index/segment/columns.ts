// A column holds one whole number a row, as its distance from the smallest, in the fewest bytes that fit all.
import { DamagedStoreError } from '../errors.ts';
import type { ColumnLayout, SectionWriter } from './layout.ts';
import type { Pages } from './pages.ts';

type Offsets = Uint8Array | Uint16Array | Uint32Array | Float64Array;

function arrayFor(range: number): { new (length: number): Offsets; new (buffer: ArrayBuffer): Offsets } {
  if (range < 2 ** 8) return Uint8Array;
  if (range < 2 ** 16) return Uint16Array;
  return range < 2 ** 32 ? Uint32Array : Float64Array;
}

export function writeColumn(out: SectionWriter, values: readonly number[]): ColumnLayout {
  let min = values[0] ?? 0;
  let max = min;
  for (const value of values) {
    if (value < min) min = value;
    else if (value > max) max = value;
  }
  const offsets = new (arrayFor(max - min))(min === max ? 0 : values.length);
  for (let i = 0; i < offsets.length; i++) offsets[i] = values[i] - min;
  return { span: out.add(offsets), min, max, count: values.length };
}

export class Column {
  readonly min: number;
  readonly max: number;
  readonly count: number;
  private readonly offsets: Offsets;

  constructor(pages: Pages, { span, min, max, count }: ColumnLayout) {
    this.min = min;
    this.max = max;
    this.count = count;
    this.offsets = new (arrayFor(max - min))(pages.read(...span).buffer as ArrayBuffer);
    if (min !== max && this.offsets.length !== count) throw new DamagedStoreError('a column has the wrong length');
  }

  get(row: number): number {
    return this.offsets.length === 0 ? this.min : this.min + this.offsets[row];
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
    for (let row = this.offsets.indexOf(offset); row >= 0; row = this.offsets.indexOf(offset, row + 1)) rows.push(row);
    return rows;
  }
}
