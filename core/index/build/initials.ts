import { CODE_BITS, countCode } from '../postings/layout.ts';
import { writePostings } from '../postings/write.ts';
import { DictionaryWriter, type Keys } from '../segment/dictionary-writer.ts';
import type { ByteTable } from './byte-table.ts';

/** A list is worth its room where reading the completions instead would take several times as long. */
const LEAST_COMPLETIONS = 32;
const DOCUMENTS_PER_COMPLETION = 4;

/** Each form's first character as its key. */
function initialsOf(forms: Keys): Keys {
  return {
    get bytes() {
      return forms.bytes;
    },
    start: (id) => forms.start(id),
    // A character's first byte starts with as many ones as it has bytes, or with none.
    end: (id) => forms.start(id) + (Math.clz32(~forms.bytes[forms.start(id)] << 24) || 1),
  };
}

/** The first key of every search is a prefix of a large share of all words, so those get lists of their own. */
export class InitialsWriter {
  readonly dictionary: DictionaryWriter;
  private readonly keys: Keys;

  constructor(forms: ByteTable) {
    this.keys = initialsOf(forms);
    this.dictionary = new DictionaryWriter(this.keys);
  }

  /**
   * Goes through the sorted forms. `write` writes one form and, if it is given `counts`, adds to them how often each
   * document has it.
   */
  writeWith(sorted: Int32Array, lengths: Uint8Array, write: (form: number, counts?: Int32Array) => void): void {
    const counts = new Int32Array(lengths.length);
    const least = Math.max(LEAST_COMPLETIONS, lengths.length / DOCUMENTS_PER_COMPLETION);
    for (let from = 0, to = 0; from < sorted.length; from = to) {
      while (to < sorted.length && this.startAlike(sorted[from], sorted[to])) to++;
      const isWanted = to - from >= least;
      for (let i = from; i < to; i++) write(sorted[i], isWanted ? counts : undefined);
      if (isWanted) this.add(sorted[from], counts, lengths);
    }
  }

  private startAlike(a: number, b: number): boolean {
    const { keys } = this;
    const { bytes } = keys;
    for (let i = keys.start(a), end = keys.end(a), j = keys.start(b); i < end; i++, j++)
      if (bytes[i] !== bytes[j]) return false;
    return true;
  }

  /** Turns the counts into postings where they lie, and leaves them cleared. */
  private add(form: number, counts: Int32Array, lengths: Uint8Array): void {
    let documents = 0;
    for (let doc = 0; doc < counts.length; doc++)
      if (counts[doc] > 0) counts[documents++] = (doc << CODE_BITS) | countCode(counts[doc]);
    writePostings(this.dictionary.postings, counts, documents, lengths);
    if (documents > 0) this.dictionary.add(form, documents);
    counts.fill(0);
  }
}
