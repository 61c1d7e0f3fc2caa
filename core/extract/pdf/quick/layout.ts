import { LINE_END_HYPHEN } from '../words.ts';

// Distances, as shares of the font's size.
/** Wider than any kerning, and narrower than the thinnest space. */
const WORD_GAP = 0.14;
/** Further than a superscript is raised. */
const LINE_GAP = 0.6;
/** Further back than an accent's letter is. */
const STEP_BACK = 1;
/** Text drawn again this close is a way to make it bold. */
const OVERPRINT = 0.1;

/** Where a run of characters starts on the page, and which way it reads. */
export interface Pen {
  x: number;
  y: number;
  /** One unit of text space along the line, on the page. */
  dx: number;
  dy: number;
  /** The font's size on the page. */
  size: number;
}

/** Joins runs of characters into words and lines, by the distance from each to the next. */
export class Layout {
  #done = '';
  /** The last run is held back, since a line end may yet take its hyphen. */
  #last = '';
  #beforeLast = '';
  #startX = 0;
  #startY = 0;
  #endX = 0;
  #endY = 0;
  #size = 0;

  get text(): string {
    return this.#done + this.#last;
  }

  /** `width` is the run's length in text space. An empty run only moves the end of the one before. */
  add(run: string, pen: Pen, width: number): void {
    if (run) this.#append(run, pen);
    this.#endX = pen.x + width * pen.dx;
    this.#endY = pen.y + width * pen.dy;
  }

  #append(run: string, { x, y, dx, dy, size }: Pen): void {
    const unit = Math.sqrt(dx * dx + dy * dy);
    const along = ((x - this.#endX) * dx + (y - this.#endY) * dy) / unit;
    const across = Math.abs((y - this.#endY) * dx - (x - this.#endX) * dy) / unit;
    const larger = Math.max(size, this.#size);
    if (along < 0 && run === this.#last && Math.hypot(x - this.#startX, y - this.#startY) < OVERPRINT * size) return;

    let last = this.#last;
    if (last && across > LINE_GAP * larger) last = this.#endLine(run);
    else if (along > WORD_GAP * Math.min(size, this.#size) || along < -STEP_BACK * larger) {
      if (last && !last.endsWith(' ') && !run.startsWith(' ')) last += ' ';
    }
    this.#done += last;
    this.#beforeLast = last;
    this.#last = run;
    this.#startX = x;
    this.#startY = y;
    this.#size = size;
  }

  #endLine(next: string): string {
    const last = this.#last.trimEnd();
    const isBroken =
      /[-\xad\u2010]$/.test(last) && /\p{L}.$/u.test(this.#beforeLast.slice(-1) + last) && /^[\p{L}\p{N}]/u.test(next);
    return isBroken ? last.slice(0, -1) + LINE_END_HYPHEN : `${last}\r\n`;
  }
}
