import { LISTED_PREFIX_LENGTH } from '../fields.ts';
import { CODE_BITS, countCode } from '../postings/layout.ts';
import { writePostings } from '../postings/write.ts';
import { DictionaryWriter } from '../segment/dictionary-writer.ts';
import { ByteTable } from './byte-table.ts';

/** A list is worth its room where reading the completions instead would take several times as long. */
const LEAST_COMPLETIONS = 32;
const DOCUMENTS_PER_COMPLETION = 16;

/** Writes one form and, if it is given `counts`, adds to them how often each document has it. */
type FormWriter = (form: number, counts?: Int32Array) => void;

/** Turns counts into postings where they lie. */
function toPostings(counts: Int32Array): Int32Array {
  let documents = 0;
  for (let doc = 0; doc < counts.length; doc++)
    if (counts[doc] > 0) counts[documents++] = (doc << CODE_BITS) | countCode(counts[doc]);
  return counts.subarray(0, documents);
}

/** The first keys of every search are prefixes of a large share of all words, so those get lists of their own. */
export class PrefixWriter {
  private readonly keys = new ByteTable();
  readonly dictionary = new DictionaryWriter(this.keys);
  /** By the prefix's id in `keys`. */
  private lists: Int32Array[] = [];

  constructor(private readonly forms: ByteTable) {}

  /** Has `write` write each of the sorted forms. */
  writeWith(sorted: Int32Array, lengths: Uint8Array, write: FormWriter): void {
    this.keys.clear();
    this.writeRuns(sorted, 1, lengths.length, write);
    for (const key of this.keys.sortedIds()) {
      const postings = this.lists[key];
      writePostings(this.dictionary.postings, postings, postings.length, lengths);
      this.dictionary.add(key, postings.length);
    }
    this.lists = [];
  }

  /** Takes the forms in runs that agree in their first `characters`. */
  private writeRuns(
    sorted: Int32Array,
    characters: number,
    documents: number,
    write: FormWriter,
    outer?: Int32Array,
  ): void {
    const least = Math.max(LEAST_COMPLETIONS, documents / DOCUMENTS_PER_COMPLETION);
    for (let from = 0, to = 1; from < sorted.length; from = to++) {
      const prefix = this.prefixOf(sorted[from], characters);
      while (prefix && to < sorted.length && this.startsWith(sorted[to], prefix)) to++;
      if (!prefix || to - from < least) {
        for (let i = from; i < to; i++) write(sorted[i], outer);
        continue;
      }
      const counts = new Int32Array(documents);
      if (characters < LISTED_PREFIX_LENGTH)
        this.writeRuns(sorted.subarray(from, to), characters + 1, documents, write, counts);
      else for (let i = from; i < to; i++) write(sorted[i], counts);
      for (let doc = 0; outer && doc < documents; doc++) outer[doc] += counts[doc];
      this.lists[this.keys.internText(prefix.toString())] = toPostings(counts);
    }
  }

  /** Undefined if the form is shorter. */
  private prefixOf(form: number, characters: number): Buffer | undefined {
    const { forms } = this;
    let end = forms.start(form);
    // A character's first byte starts with as many ones as it has bytes, or with none.
    for (let i = 0; i < characters; i++) end += Math.clz32(~forms.bytes[end] << 24) || 1;
    return end <= forms.end(form) ? forms.bytes.subarray(forms.start(form), end) : undefined;
  }

  private startsWith(form: number, prefix: Buffer): boolean {
    const { forms } = this;
    const start = forms.start(form);
    for (let i = 0; i < prefix.length; i++) if (forms.bytes[start + i] !== prefix[i]) return false;
    return start + prefix.length <= forms.end(form);
  }
}
