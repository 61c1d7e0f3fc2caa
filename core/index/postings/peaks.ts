// The peaks of a long list, as drawn in layout.ts. Those of one count score less and less, whatever the impacts are.
import type { ByteWriter } from '../bytes.ts';
import { CODE_MASK, type Impacts, MAX_WINDOWS } from './layout.ts';

const RUN_HEAD_BYTES = 2;
const PEAK_BYTES = 2;

/** Gathers one list's peaks at a time. */
export class PeakWriter {
  private readonly peaks = new Int32Array(MAX_WINDOWS * CODE_MASK);
  private count = 0;

  add(window: number, code: number, length: number): void {
    this.peaks[this.count++] = (code << 16) | (length << 8) | window;
  }

  writeTo(out: ByteWriter): void {
    const peaks = this.peaks.subarray(0, this.count).sort();
    out.reserve(peaks.length * (RUN_HEAD_BYTES + PEAK_BYTES));
    const { bytes } = out;
    let at = out.length;
    for (let from = 0, to = 0; from < peaks.length; from = to) {
      while (to < peaks.length && peaks[to] >> 16 === peaks[from] >> 16) to++;
      bytes[at++] = peaks[from] >> 16;
      bytes[at++] = to - from;
      for (let i = from; i < to; i++) {
        bytes[at++] = peaks[i];
        bytes[at++] = peaks[i] >> 8;
      }
    }
    out.length = at;
    this.count = 0;
  }
}

/** Reads the peaks that lie from `start` to `end`. */
export class Peaks {
  constructor(
    private readonly bytes: Uint8Array,
    private readonly start: number,
    private readonly end: number,
  ) {}

  reachedBy(count: number, impacts: Impacts): number {
    const { bytes, end } = this;
    let reached = 0;
    for (let run = this.start; run < end; run += RUN_HEAD_BYTES + bytes[run + 1] * PEAK_BYTES) {
      if (bytes[run + 1] < count) continue;
      const peak = run + RUN_HEAD_BYTES + (count - 1) * PEAK_BYTES;
      reached = Math.max(reached, impacts[((bytes[run] & CODE_MASK) << 8) | bytes[peak + 1]]);
    }
    return reached;
  }

  raise(impacts: Impacts, least: number, best: Int32Array, at: number): void {
    const { bytes, end } = this;
    for (let run = this.start, next = run; run < end; run = next) {
      const row = (bytes[run] & CODE_MASK) << 8;
      next += RUN_HEAD_BYTES + bytes[run + 1] * PEAK_BYTES;
      for (let peak = run + RUN_HEAD_BYTES; peak < next; peak += PEAK_BYTES) {
        const impact = impacts[row | bytes[peak + 1]];
        if (impact < least) break;
        const window = at + bytes[peak];
        const gain = impact - best[window];
        best[window] += gain & ~(gain >> 31);
      }
    }
  }
}
