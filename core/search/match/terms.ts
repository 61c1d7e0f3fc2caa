import { type Bitset, countBits, emptyBitset, isSubset } from '../../index/bitset.ts';
import { LISTED_PREFIX_LENGTH } from '../../index/fields.ts';
import { Positions } from '../../index/postings/positions.ts';
import type { Postings } from '../../index/postings/postings.ts';
import { addDocuments, membershipOf, openPostings } from '../../index/postings/union.ts';
import type { Dictionary, TermEntry } from '../../index/segment/dictionary.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import { ENGLISH, LANGUAGES } from '../../text/languages.ts';
import type { Term } from '../query/tree.ts';
import { type Completions, completionsOf } from './completions.ts';
import { type StemKeys, scanStems, stemKeysOf } from './stem-keys.ts';

export type PositionReader = Pick<Positions, 'read'>;

/** What is known of a term in one segment. */
interface InSegment {
  /** The lists that score. */
  entries: TermEntry[];
  postings?: Postings;
  having?: Bitset;
  completions?: Completions;
  /** The last reader of positions, and the documents that it serves. */
  positions?: { reader: PositionReader; within: Bitset };
  isMember?: (doc: number) => boolean;
}

/** One term's lists in each segment of a snapshot, found once for a whole query. */
export class TermLists {
  /** How many documents have it, deleted ones included. For a prefix, an estimate. */
  documents = 0;
  /** False if a document can have it and yet score nothing for it. */
  scoresAll = true;
  /** How many postings its scoring lists have. */
  size = 0;
  private readonly segments: InSegment[] = [];
  private stemForms?: Map<number, Set<string>>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly term: Term,
    /** Whether these are the lists of names and titles alone. */
    readonly inHead: boolean,
    private readonly stems: StemKeys[] = stemKeysOf(term, snapshot.languages),
  ) {
    for (let part = 0; part < snapshot.parts.length; part++) {
      this.segments.push({
        entries: [],
        postings: undefined,
        having: undefined,
        completions: undefined,
        positions: undefined,
      });
      this.find(part);
    }
  }

  countOnly(seen: Bitset[]): void {
    this.documents = seen.reduce(
      (sum, bits, part) => sum + countBits(this.having(part).map((word, at) => word & bits[at])),
      0,
    );
  }

  head(): TermLists {
    return new TermLists(this.snapshot, this.term, true, this.stems);
  }

  scored(part: number): Postings | undefined {
    const found = this.segments[part];
    found.postings ??= openPostings(this.snapshot.parts[part].segment, found.entries);
    return found.postings;
  }

  /** The documents that have it, deleted ones included. */
  having(part: number): Bitset {
    const { segment } = this.snapshot.parts[part];
    const found = this.segments[part];
    if (!found.having) {
      found.having = emptyBitset(segment.documents);
      addDocuments(segment, found.entries, found.having);
      if (!this.scoresAll && found.completions) addDocuments(segment, found.completions.all, found.having);
    }
    return found.having;
  }

  /** Whether one document has a completion. */
  isCompletedIn(part: number, doc: number): boolean {
    const found = this.segments[part];
    found.isMember ??= membershipOf(this.snapshot.parts[part].segment, this.completions(part).all);
    return found.isMember(doc);
  }

  /** Whether a word of a document in this segment and language is this term. */
  covers(part: number, language: number, form: string): boolean {
    const { term } = this;
    return (
      (term.prefix ? form.startsWith(term.form) : form === term.form) || this.formsOfStems(part, language).has(form)
    );
  }

  /** The words that are this term in a segment's documents of one language. */
  words(part: number, language: number): TermEntry[] {
    const { term } = this;
    if (this.stems.length === 0) return term.prefix ? this.completions(part).all : this.segments[part].entries;
    const others = [...this.formsOfStems(part, language)].filter(
      (form) => !(term.prefix && form.startsWith(term.form)),
    );
    const entries = others.flatMap((form) => this.forms(part).find(form) ?? []);
    return term.prefix ? this.completions(part).all.concat(entries) : entries;
  }

  /** Only documents in `within` may be asked for. */
  positions(part: number, within: Bitset): PositionReader {
    const found = this.segments[part];
    if (!found.positions || !isSubset(within, found.positions.within))
      found.positions = { reader: this.openPositions(part, within), within };
    return found.positions.reader;
  }

  private openPositions(part: number, within: Bitset): PositionReader {
    const { segment } = this.snapshot.parts[part];
    const open = (language: number): Positions => new Positions(segment, this.words(part, language), within);
    if (this.stems.length === 0) return open(ENGLISH);
    const languages = segment.column('language');
    const opened: Positions[] = [];
    return {
      read(doc, out) {
        const language = languages.get(doc);
        opened[language] ??= open(language);
        opened[language].read(doc, out);
      },
    };
  }

  private formsOfStems(part: number, language: number): Set<string> {
    const key = part * LANGUAGES.length + language;
    this.stemForms ??= new Map();
    const known = this.stemForms.get(key);
    if (known) return known;
    const { segment } = this.snapshot.parts[part];
    const forms = new Set<string>();
    scanStems(segment.dictionary('stems'), this.stems, segment.languages & (1 << language), (stored) => {
      for (const form of stored.forms()) forms.add(form);
    });
    this.stemForms.set(key, forms);
    return forms;
  }

  private forms(part: number): Dictionary {
    return this.snapshot.parts[part].segment.dictionary(this.inHead ? 'head' : 'words');
  }

  private completions(part: number): Completions {
    const found = this.segments[part];
    found.completions ??= completionsOf(this.forms(part), this.term.form);
    return found.completions;
  }

  /** Every word with a stem is in that stem's list, so the form's own list is needed only without one. */
  private find(part: number): void {
    const { term, stems } = this;
    const { segment } = this.snapshot.parts[part];
    const { entries } = this.segments[part];
    let documents = term.prefix ? this.findCompleted(part) : 0;
    const firstWhole = entries.length;
    if (stems.length > 0) {
      scanStems(segment.dictionary(this.inHead ? 'head' : 'stems'), stems, segment.languages, (stored) =>
        entries.push(stored.entry()),
      );
    } else if (!term.prefix) {
      const entry = this.forms(part).find(term.form);
      if (entry) entries.push(entry);
    }
    for (const entry of entries) this.size += entry.documents;
    let whole = 0;
    for (let i = firstWhole; i < entries.length; i++) whole += entries[i].documents;
    documents = Math.max(documents, whole, entries[0]?.documents ?? 0);
    this.documents += Math.min(documents, segment.documents);
  }

  /** Adds the lists that score for a prefix, and gives about how many documents have any completion. */
  private findCompleted(part: number): number {
    const { segment } = this.snapshot.parts[part];
    const { entries } = this.segments[part];
    const { form } = this.term;
    const listed = !this.inHead && form.length <= LISTED_PREFIX_LENGTH && segment.dictionary('prefixes').find(form);
    if (listed) {
      entries.push(listed);
      return listed.documents;
    }
    const { all, scored, postings } = this.completions(part);
    entries.push(...scored);
    if (all.length > scored.length) this.scoresAll = false;
    // Completions overlap. Were they independent, this many documents would have one.
    return Math.ceil(segment.documents * -Math.expm1(-postings / segment.documents));
  }
}

/** The terms of one query. */
export class Terms {
  private readonly found = new Map<string, TermLists>();

  /** With `seen`, only those documents count, so that no score or correction tells of a word in the others. */
  constructor(
    readonly snapshot: Snapshot,
    private readonly seen?: Bitset[],
  ) {}

  /** Equal terms give the same object. */
  of(term: Term): TermLists {
    const key = `${term.stemmed ? `~${term.token.toLowerCase()}` : term.form}${term.prefix ? '*' : ''}${term.variants ? '+' : ''}`;
    let lists = this.found.get(key);
    if (!lists) {
      lists = new TermLists(this.snapshot, term, false);
      if (this.seen) lists.countOnly(this.seen);
      this.found.set(key, lists);
    }
    return lists;
  }
}
