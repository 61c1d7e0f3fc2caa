import { SEGMENT_CAPACITY } from '../bytes.ts';
import { CODE_BITS } from '../postings/layout.ts';
import { writePositions, writePostings } from '../postings/write.ts';
import { DictionaryWriter } from '../segment/dictionary-writer.ts';
import type { SectionWriter, SegmentHeader } from '../segment/layout.ts';
import type { Collector } from './collector.ts';
import { PrefixWriter } from './prefixes.ts';
import { type Groups, groupPairs, occurrencesOf, postingsOf, spaceFor, sumSizes } from './term-log.ts';
import { FORMS, HAS_PARTS, NONE, ROW_SHIFT, TRAIT_BITS, TRAITS } from './token-row.ts';

/** For each form: how often it occurs, and where its postings start and end. */
const WRITTEN = 3;

/** Turns the words that a Collector gathered, document by document, into dictionaries of postings. */
export class Inverter {
  private readonly words: DictionaryWriter;
  private readonly stems: DictionaryWriter;
  private readonly head: DictionaryWriter;
  private readonly prefixes: PrefixWriter;
  /** For each counting sort in turn. */
  private room?: Int32Array;

  constructor(private readonly collector: Collector) {
    this.words = new DictionaryWriter(collector.vocabulary.forms, SEGMENT_CAPACITY * 2);
    this.stems = new DictionaryWriter(collector.vocabulary.stems);
    this.head = new DictionaryWriter(collector.headTerms);
    this.prefixes = new PrefixWriter(collector.vocabulary.forms);
  }

  /** It writes over `room` as it works, and leaves nothing there that it needs. */
  writeTo(
    out: SectionWriter,
    lengths: Uint8Array,
    headLengths: Uint8Array,
    room: SharedArrayBuffer,
  ): SegmentHeader['dictionaries'] {
    this.room = new Int32Array(room);
    const { words, stems, head } = this;
    const prefixes = this.prefixes.dictionary;
    for (const dictionary of [words, stems, head, prefixes]) dictionary.clear();
    this.writeStems(this.writeWords(lengths), lengths);
    this.writeHead(headLengths);
    return {
      words: words.writeTo(out),
      stems: stems.writeTo(out),
      head: head.writeTo(out),
      prefixes: prefixes.writeTo(out),
    };
  }

  /** For each form, the places where it occurs. */
  private groupByForm(): Groups {
    const { words, batches, vocabulary } = this.collector;
    const { rows, size } = vocabulary.tokens;
    const lists = vocabulary.lists.values;
    const starts = new Int32Array(vocabulary.forms.size + 2);
    for (let row = 0; row < size << ROW_SHIFT; row += 1 << ROW_SHIFT) {
      const count = rows[row + TRAITS] >> TRAIT_BITS;
      const forms = rows[row + FORMS];
      if (count === 0) continue;
      if (forms & HAS_PARTS) for (let at = forms >> 1; lists[at] !== NONE; at++) starts[lists[at] + 2] += count;
      else starts[(forms >> 1) + 2] += count;
    }
    sumSizes(starts);
    const values = spaceFor(starts[starts.length - 1], this.room);
    const ends = batches.ends.values;
    for (let batch = 0, from = 0; batch < batches.ends.length; from = ends[batch++])
      placeWords(words.values, from, ends[batch], batches.firstPlaces.values[batch], lists, starts, values);
    return { starts, values };
  }

  private writeWords(lengths: Uint8Array): Int32Array {
    const { words: dictionary } = this;
    const { forms } = this.collector.vocabulary;
    const { starts, values } = this.groupByForm();

    const postings = new Int32Array(lengths.length);
    const ends = new Int32Array(lengths.length);
    const written = new Int32Array(forms.size * WRITTEN);
    this.prefixes.writeWith(forms.sortedIds(), lengths, (form, counts) => {
      const from = starts[form];
      if (from === starts[form + 1]) return;
      const count = this.collector.batches.toPositions(values, from, starts[form + 1], postings, ends);
      written[form * WRITTEN] = starts[form + 1] - from;
      written[form * WRITTEN + 1] = dictionary.postings.length;
      writePostings(dictionary.postings, postings, count, lengths);
      written[form * WRITTEN + 2] = dictionary.postings.length;
      writePositions(dictionary.positions, values, from, ends, count);
      dictionary.add(form, count);
      for (let i = 0, start = from; counts && i < count; start = ends[i++])
        counts[postings[i] >> CODE_BITS] += ends[i] - start;
    });
    return written;
  }

  private writeStems(written: Int32Array, lengths: Uint8Array): void {
    const { stems: dictionary } = this;
    const { stemLog, vocabulary } = this.collector;
    const documents = groupPairs(stemLog.pairs, vocabulary.stems.size, this.room);
    const forms = groupPairs(vocabulary.stemForms, vocabulary.stems.size);
    const listedFor = new Int32Array(vocabulary.forms.size).fill(NONE);
    const postings = new Int32Array(lengths.length);
    for (const stem of vocabulary.stems.sortedIds()) {
      let formCount = 0;
      for (let i = forms.starts[stem]; i < forms.starts[stem + 1]; i++) {
        if (listedFor[forms.values[i]] === stem) continue;
        listedFor[forms.values[i]] = stem;
        dictionary.addForm(stem, vocabulary.forms, forms.values[i]);
        formCount++;
      }
      const count = postingsOf(documents, stem, postings);
      const first = forms.values[forms.starts[stem]] * WRITTEN;
      if (formCount === 1 && occurrencesOf(documents, stem) === written[first]) {
        dictionary.add(stem, count, written[first + 1], written[first + 2]);
      } else {
        writePostings(dictionary.postings, postings, count, lengths);
        dictionary.add(stem, count);
      }
    }
  }

  private writeHead(lengths: Uint8Array): void {
    const { headLog, headTerms } = this.collector;
    const documents = groupPairs(headLog.pairs, headTerms.size, this.room);
    const postings = new Int32Array(lengths.length);
    for (const term of headTerms.sortedIds()) {
      const count = postingsOf(documents, term, postings);
      writePostings(this.head.postings, postings, count, lengths);
      this.head.add(term, count);
    }
  }
}

/** Writes each word's place at the next free spot of each of its forms. */
function placeWords(
  words: Int32Array,
  from: number,
  to: number,
  firstPlace: number,
  lists: Int32Array,
  starts: Int32Array,
  places: Int32Array,
): void {
  for (let i = from, place = firstPlace; i < to; i++, place++) {
    const forms = words[i];
    if (forms & HAS_PARTS) for (let at = forms >> 1; lists[at] !== NONE; at++) places[starts[lists[at] + 1]++] = place;
    else places[starts[(forms >> 1) + 1]++] = place;
  }
}
