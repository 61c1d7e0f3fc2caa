import { IntList } from '../bytes.ts';
import { CODE_BITS, countCode } from '../postings/layout.ts';
import { writePositions, writePostings } from '../postings/write.ts';
import { DictionaryWriter } from '../segment/dictionary-writer.ts';
import type { SectionWriter, SegmentHeader } from '../segment/layout.ts';
import { type Collector, RUN } from './collector.ts';
import { type Groups, groupPairs, occurrencesOf, postingsOf, sumSizes } from './term-log.ts';
import { ENTRY_SHIFT, FORM, NONE, PARTS } from './vocabulary.ts';

/** The run of every 16th word is noted, so that any word's run is a step or two away. */
const RUN_HINT_SHIFT = 4;

/** For each form: how often it occurs, and where its postings start and end. */
const WRITTEN = 3;

/** Turns the words that a Collector gathered, document by document, into dictionaries of postings. */
export class Inverter {
  private readonly words: DictionaryWriter;
  private readonly stems: DictionaryWriter;
  private readonly head: DictionaryWriter;
  /** Room for each counting sort in turn. */
  private readonly sorted = new IntList();

  constructor(private readonly collector: Collector) {
    this.words = new DictionaryWriter(collector.vocabulary.forms);
    this.stems = new DictionaryWriter(collector.vocabulary.stems);
    this.head = new DictionaryWriter(collector.headTerms);
  }

  writeTo(out: SectionWriter, lengths: Uint8Array, headLengths: Uint8Array): SegmentHeader['dictionaries'] {
    for (const dictionary of [this.words, this.stems, this.head]) dictionary.clear();
    this.writeStems(this.writeWords(lengths), lengths);
    this.writeHead(headLengths);
    return { words: this.words.writeTo(out), stems: this.stems.writeTo(out), head: this.head.writeTo(out) };
  }

  /** For each form, where it occurs in the collector's `words`. */
  private groupByForm(): Groups {
    const { words, vocabulary } = this.collector;
    const tokens = words.values;
    const entries = vocabulary.entries.values;
    const lists = vocabulary.lists.values;
    const counts = new Int32Array(vocabulary.tokens.size);
    for (let i = 0; i < words.length; i++) counts[tokens[i]]++;
    const starts = new Int32Array(vocabulary.forms.size + 2);
    for (let token = 0; token < counts.length; token++) {
      if (counts[token] === 0) continue;
      starts[vocabulary.formOf(token) + 2] += counts[token];
      for (let at = entries[(token << ENTRY_SHIFT) + PARTS]; lists[at] !== NONE; at++) {
        starts[vocabulary.formOf(lists[at]) + 2] += counts[token];
      }
    }
    sumSizes(starts);
    this.sorted.reserve(starts[starts.length - 1]);
    const { values } = this.sorted;
    for (let i = 0; i < words.length; i++) {
      const entry = tokens[i] << ENTRY_SHIFT;
      values[starts[entries[entry + FORM] + 1]++] = i;
      for (let at = entries[entry + PARTS]; lists[at] !== NONE; at++) {
        values[starts[entries[(lists[at] << ENTRY_SHIFT) + FORM] + 1]++] = i;
      }
    }
    return { starts, values };
  }

  private runHints(): Int32Array {
    const { words, runs } = this.collector;
    // A last run past the end stops every search.
    this.collector.startRun(0, 0, 0);
    const hints = new Int32Array((words.length >> RUN_HINT_SHIFT) + 1);
    for (let hint = 0, run = 0; hint << RUN_HINT_SHIFT < words.length; hint++) {
      while (runs.values[run + RUN] <= hint << RUN_HINT_SHIFT) run += RUN;
      hints[hint] = run;
    }
    return hints;
  }

  private writeWords(lengths: Uint8Array): Int32Array {
    const { words: dictionary } = this;
    const { forms } = this.collector.vocabulary;
    const { starts, values } = this.groupByForm();
    const hints = this.runHints();
    const postings = new Int32Array(lengths.length);
    const ends = new Int32Array(lengths.length);
    const written = new Int32Array(forms.size * WRITTEN);
    for (const form of forms.sortedIds()) {
      const from = starts[form];
      if (from === starts[form + 1]) continue;
      const count = toPositions(values, from, starts[form + 1], this.collector.runs.values, hints, postings, ends);
      written[form * WRITTEN] = starts[form + 1] - from;
      written[form * WRITTEN + 1] = dictionary.postings.length;
      writePostings(dictionary.postings, postings, count, lengths);
      written[form * WRITTEN + 2] = dictionary.postings.length;
      writePositions(dictionary.positions, values, from, ends, count);
      dictionary.add(form, count);
    }
    return written;
  }

  private writeStems(written: Int32Array, lengths: Uint8Array): void {
    const { stems: dictionary } = this;
    const { stemLog, vocabulary } = this.collector;
    const documents = groupPairs(stemLog.pairs, vocabulary.stems.size, this.sorted);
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
    const documents = groupPairs(headLog.pairs, headTerms.size, this.sorted);
    const postings = new Int32Array(lengths.length);
    for (const term of headTerms.sortedIds()) {
      const count = postingsOf(documents, term, postings);
      writePostings(this.head.postings, postings, count, lengths);
      this.head.add(term, count);
    }
  }
}

/**
 * Rewrites one form's places among all words as positions in their documents. Fills in its postings and where
 * each one's positions end, and gives how many there are.
 */
function toPositions(
  places: Int32Array,
  from: number,
  to: number,
  runs: Int32Array,
  hints: Int32Array,
  postings: Int32Array,
  ends: Int32Array,
): number {
  let count = 0;
  for (let i = from, first = from; i < to; ) {
    let run = hints[places[i] >> RUN_HINT_SHIFT];
    while (runs[run + RUN] <= places[i]) run += RUN;
    const doc = runs[run + 1];
    if (count === 0 || postings[count - 1] >> CODE_BITS !== doc) {
      first = i;
      count++;
    }
    const shift = runs[run + 2] - runs[run];
    const runEnd = runs[run + RUN];
    do places[i++] += shift;
    while (i < to && places[i] < runEnd);
    postings[count - 1] = (doc << CODE_BITS) | countCode(i - first);
    ends[count - 1] = i;
  }
  return count;
}
