import type { Bitset } from '../../index/bitset.ts';
import { stemKey } from '../../index/fields.ts';
import { Positions } from '../../index/postings/positions.ts';
import type { Postings } from '../../index/postings/postings.ts';
import { openPostings } from '../../index/postings/union.ts';
import type { Dictionary, Term as StoredTerm, TermEntry } from '../../index/segment/dictionary.ts';
import type { Segment } from '../../index/segment/segment.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import { formOf } from '../../text/fold.ts';
import { ENGLISH, LANGUAGES } from '../../text/languages.ts';
import { hasStem, stemsOf } from '../../text/stems.ts';
import type { Term } from '../query/tree.ts';

/** What every language's key for a stem starts with, and a bit for each language in which the term has it. */
type Stems = Map<string, number>;

export type PositionReader = Pick<Positions, 'read'>;

const FIRST_LANGUAGE = stemKey('', 0).charCodeAt(1);

function stemsOfTerm(term: Term, languages: number[]): Stems {
  const stems: Stems = new Map();
  const add = (token: string, form: string, language: number): void => {
    for (const stem of stemsOf(token, form, language)) stems.set(stem, (stems.get(stem) ?? 0) | (1 << language));
  };
  if (!term.stemmed || !hasStem(term.form)) return stems;
  for (const language of languages) add(term.token, term.form, language);
  for (const variant of term.variants ?? []) if (hasStem(formOf(variant))) add(variant, formOf(variant), ENGLISH);
  return stems;
}

function scanStems(dictionary: Dictionary, stems: Stems, present: number, visit: (stored: StoredTerm) => void): void {
  for (const [stem, languages] of stems) {
    if ((languages & present) === 0) continue;
    dictionary.scan(`${stem} `, (stored) => {
      if (languages & present & (1 << (stored.keyBytes[stored.keyLength - 1] - FIRST_LANGUAGE))) visit(stored);
      return true;
    });
  }
}

/** One term's lists in each segment of a snapshot, found once for a whole query. */
export class TermLists {
  /** How many documents have it, deleted ones included. For a prefix, an overestimate. */
  readonly documents: number = 0;
  private readonly entries: TermEntry[][] = [];
  private readonly opened: (Postings | undefined)[] = [];
  private readonly stemForms = new Map<number, Set<string>>();
  /** For each segment, how many of its entries are completions. They come first. */
  private readonly completed: number[] = [];

  constructor(
    private readonly snapshot: Snapshot,
    private readonly term: Term,
    /** Whether these are the lists of names and titles alone. */
    readonly inHead: boolean,
    private readonly stems: Stems = stemsOfTerm(term, snapshot.languages),
  ) {
    for (const { segment } of snapshot.parts) {
      const entries = this.find(segment);
      let documents = 0;
      for (const entry of entries) documents += entry.documents;
      this.documents += Math.min(documents, segment.documents);
      this.entries.push(entries);
    }
  }

  head(): TermLists {
    return new TermLists(this.snapshot, this.term, true, this.stems);
  }

  postings(part: number): Postings | undefined {
    this.opened[part] ??= openPostings(this.snapshot.parts[part].segment, this.entries[part]);
    return this.opened[part];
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
    if (this.stems.size === 0) return this.entries[part];
    const dictionary = this.snapshot.parts[part].segment.dictionary('words');
    const others = [...this.formsOfStems(part, language)].filter(
      (form) => !(term.prefix && form.startsWith(term.form)),
    );
    return this.entries[part]
      .slice(0, this.completed[part])
      .concat(others.flatMap((form) => dictionary.find(form) ?? []));
  }

  /** Only documents in `within` may be asked for. */
  positions(part: number, within: Bitset): PositionReader {
    const { segment } = this.snapshot.parts[part];
    const open = (language: number): Positions => new Positions(segment, this.words(part, language), within);
    if (this.stems.size === 0) return open(ENGLISH);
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

  /** Every word with a stem is in that stem's list, so the form's own list is needed only without one. */
  private find(segment: Segment): TermEntry[] {
    const { term, stems, inHead } = this;
    const forms = (): Dictionary => segment.dictionary(inHead ? 'head' : 'words');
    if (!term.prefix && stems.size === 0) {
      const entry = forms().find(term.form);
      return entry ? [entry] : [];
    }
    const entries = term.prefix ? completions(forms(), term.form) : [];
    this.completed.push(entries.length);
    if (stems.size === 0) return entries;
    scanStems(segment.dictionary(inHead ? 'head' : 'stems'), stems, segment.languages, (stored) =>
      entries.push(stored.entry()),
    );
    return entries;
  }
}

function completions(dictionary: Dictionary, prefix: string): TermEntry[] {
  const entries: TermEntry[] = [];
  dictionary.scan(prefix, (stored) => entries.push(stored.entry()) > 0);
  return entries;
}

/** The terms of one query. */
export class Terms {
  private readonly found = new Map<string, TermLists>();

  constructor(readonly snapshot: Snapshot) {}

  /** Equal terms give the same object. */
  of(term: Term): TermLists {
    const key = `${term.stemmed ? `~${term.token.toLowerCase()}` : term.form}${term.prefix ? '*' : ''}${term.variants ? '+' : ''}`;
    let lists = this.found.get(key);
    if (!lists) {
      lists = new TermLists(this.snapshot, term, false);
      this.found.set(key, lists);
    }
    return lists;
  }
}
