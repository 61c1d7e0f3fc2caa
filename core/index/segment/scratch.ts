// Queries need many short-lived buffers. Taking them from one reused block spares the allocator and the collector.

/** One stretch of memory, seen at three widths. */
export class Block {
  readonly bytes: Buffer;
  readonly halves: Uint16Array;
  readonly words: Int32Array;
  /** For integers at any offset. */
  readonly view: DataView;
  used = 0;

  /**
   * A `sparse` block is large and mostly never touched. V8 would count all of an ordinary buffer, and collect garbage
   * again and again for memory that is not there. It does not count a shared one.
   */
  constructor(size: number, sparse = false) {
    const buffer = sparse ? new SharedArrayBuffer(roundUp(size)) : Buffer.allocUnsafeSlow(roundUp(size)).buffer;
    this.bytes = Buffer.from(buffer);
    this.halves = new Uint16Array(buffer);
    this.words = new Int32Array(buffer);
    this.view = new DataView(buffer);
  }

  /** Claims `size` bytes, which are not cleared, and gives their offset: a multiple of 8. */
  take(size: number): number {
    const offset = this.used;
    this.used += roundUp(size);
    return offset;
  }
}

/** Only the part that queries touch becomes resident. */
const SHARED_BYTES = 4 << 20;
let shared: Block | undefined;
let depth = 0;

function roundUp(size: number): number {
  return (size + 7) & ~7;
}

/** A block with room for `size` more bytes. Outside `withScratch` it is the caller's own. */
export function blockFor(size: number): Block {
  return depth > 0 && shared && shared.used + roundUp(size) <= SHARED_BYTES ? shared : new Block(size);
}

/** Runs synchronous work. The posting lists and cursors that it opens must not be used after it. */
export function withScratch<Result>(work: () => Result): Result {
  shared ??= new Block(SHARED_BYTES, true);
  const used = shared.used;
  depth++;
  try {
    return work();
  } finally {
    depth--;
    shared.used = used;
  }
}
