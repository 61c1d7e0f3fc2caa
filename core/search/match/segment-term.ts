import { type Bitset, emptyBitset, isSubset } from '../../index/bitset.ts';
import { LISTED_PREFIX_LENGTH } from '../../index/fields.ts';
import { Positions } from '../../index/postings/positions.ts';
import type { Postings } from '../../index/postings/postings.ts';
import { addDocuments, membershipOf, openPostings } from '../../index/postings/union.ts';
import type { Dictionary, TermEntry } from '../../index/segment/dictionary.ts';
import type { Segment } from '../../index/segment/segment.ts';
import { ENGLISH } from '../../text/languages.ts';
import type { Term } from '../query/tree.ts';
import { type Completions, completionsOf } from './completions.ts';
import { type FoundStem, findStems, type StemKeys } from './stem-keys.ts';

export type PositionReader = Pick<Positions, 'read'>;

const NO_STEMS: FoundStem[] = [];

/** One term's lists in one segment. Deleted documents are among them. */
export class SegmentTerm {
  /** How many documents have it. For a prefix, an estimate. */
  documents = 0;
  /** How many postings its scoring lists have. */
  size = 0;
  /** False if a document can have it and yet score nothing for it. */
  scoresAll = true;
  /** The lists that score. */
  private readonly entries: TermEntry[] = [];
  private stems = NO_STEMS;
  private postings?: Postings;
  private bits?: Bitset;
  private completed?: Completions;
  private hasCompletion?: (doc: number) => boolean;
  /** Of the word as it was typed; null where the segment lacks it. */
  private typedEntry?: TermEntry | null;
  private hasTyped?: (doc: number) => boolean;
  private formsByLanguage?: string[][];
  /** The last reader of positions and, for a prefix, the documents that it serves. */
  private reader?: PositionReader;
  private served?: Bitset;

  /** Every word with a stem is in that stem's list, so the form's own list is needed only without one. */
  constructor(
    private readonly segment: Segment,
    private readonly term: Term,
    private readonly keys: StemKeys[],
    private readonly inHead: boolean,
  ) {
    const { entries } = this;
    const completed = term.prefix ? this.findCompleted() : 0;
    const firstWhole = entries.length;
    if (keys.length > 0) {
      this.stems = findStems(segment.dictionary(inHead ? 'head' : 'stems'), keys, segment.languages);
      for (const { entry } of this.stems) entries.push(entry);
    } else if (!term.prefix && this.typed) entries.push(this.typed);
    let whole = 0;
    for (let i = 0; i < entries.length; i++) {
      this.size += entries[i].documents;
      if (i >= firstWhole) whole += entries[i].documents;
    }
    this.documents = Math.min(Math.max(completed, whole, entries[0]?.documents ?? 0), segment.documents);
  }

  get scored(): Postings | undefined {
    this.postings ??= openPostings(this.segment, this.entries);
    return this.postings;
  }

  /** The documents that have it. Callers must not change them. */
  get having(): Bitset {
    if (!this.bits) {
      this.bits = emptyBitset(this.segment.documents);
      addDocuments(this.segment, this.entries, this.bits);
      if (!this.scoresAll) addDocuments(this.segment, this.completions.all, this.bits);
    }
    return this.bits;
  }

  isCompletedIn(doc: number): boolean {
    this.hasCompletion ??= membershipOf(this.segment, this.completions.all);
    return this.hasCompletion(doc);
  }

  /** Whether a document has the very word that was typed. */
  isTypedIn(doc: number): boolean {
    if (!this.typed) return false;
    this.hasTyped ??= membershipOf(this.segment, [this.typed]);
    return this.hasTyped(doc);
  }

  /** Whether a word of a document in this language is this term. */
  covers(language: number, form: string): boolean {
    const { term } = this;
    return (
      (term.prefix ? form.startsWith(term.form) : form === term.form) || this.formsOfStems(language).includes(form)
    );
  }

  /** The words that are this term in the documents of one language. */
  words(language: number): TermEntry[] {
    const { term } = this;
    if (this.keys.length === 0) return term.prefix ? this.completions.all : this.entries;
    const words: TermEntry[] = [];
    for (const form of this.formsOfStems(language)) {
      if (term.prefix && form.startsWith(term.form)) continue;
      const entry = form === term.form ? this.typed : this.forms.find(form);
      if (entry) words.push(entry);
    }
    return term.prefix ? this.completions.all.concat(words) : words;
  }

  /** Only documents in `within` may be asked for. */
  positions(within: Bitset): PositionReader {
    if (!this.reader || (this.served && !isSubset(within, this.served))) {
      this.served = this.term.prefix ? within : undefined;
      this.reader = this.openPositions(this.served);
    }
    return this.reader;
  }

  private openPositions(within: Bitset | undefined): PositionReader {
    const { segment } = this;
    if (this.keys.length === 0) return new Positions(segment, this.words(ENGLISH), within);
    const languages = segment.column('language');
    const opened: Positions[] = [];
    return {
      read: (doc, out) => {
        const language = languages.get(doc);
        opened[language] ??= new Positions(segment, this.words(language), within);
        opened[language].read(doc, out);
      },
    };
  }

  private formsOfStems(language: number): string[] {
    this.formsByLanguage ??= [];
    let forms = this.formsByLanguage[language];
    if (forms) return forms;
    forms = [];
    for (const stem of this.stems) {
      if (stem.language !== language) continue;
      const own = this.segment.dictionary('stems').formsOf(stem.key, stem.forms);
      forms = forms.length === 0 ? own : [...new Set([...forms, ...own])];
    }
    this.formsByLanguage[language] = forms;
    return forms;
  }

  private get forms(): Dictionary {
    return this.segment.dictionary(this.inHead ? 'head' : 'words');
  }

  private get typed(): TermEntry | null {
    if (this.typedEntry === undefined) this.typedEntry = this.forms.find(this.term.form) ?? null;
    return this.typedEntry;
  }

  private get completions(): Completions {
    this.completed ??= completionsOf(this.forms, this.term.form);
    return this.completed;
  }

  /** Adds the lists that score for a prefix, and gives about how many documents have any completion. */
  private findCompleted(): number {
    const { segment, entries } = this;
    const { form } = this.term;
    const listed = !this.inHead && form.length <= LISTED_PREFIX_LENGTH && segment.dictionary('prefixes').find(form);
    if (listed) {
      entries.push(listed);
      return listed.documents;
    }
    const { all, scored, postings } = this.completions;
    entries.push(...scored);
    this.scoresAll = all.length === scored.length;
    // Completions overlap. Were they independent, this many documents would have one.
    return Math.ceil(segment.documents * -Math.expm1(-postings / segment.documents));
  }
}
