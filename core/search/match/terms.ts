import type { Bitset } from '../../index/bitset.ts';
import { stemKey } from '../../index/fields.ts';
import { Positions } from '../../index/postings/positions.ts';
import type { Postings } from '../../index/postings/postings.ts';
import { openPostings } from '../../index/postings/union.ts';
import type { Dictionary, Term as StoredTerm, TermEntry } from '../../index/segment/dictionary.ts';
import type { Segment } from '../../index/segment/segment.ts';
import type { Snapshot } from '../../index/snapshot.ts';
import { formOf } from '../../text/fold.ts';
import { ENGLISH } from '../../text/languages.ts';
import { hasStem, stemsOf } from '../../text/stems.ts';
import type { Term } from '../query/tree.ts';

/** What every language's key for a stem starts with, and a bit for each language in which the term has it. */
type Stems = Map<string, number>;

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
      if (languages & (1 << (stored.keyBytes[stored.keyLength - 1] - FIRST_LANGUAGE))) visit(stored);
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
  private readonly stemForms: (Set<string> | undefined)[] = [];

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

  /** Whether a word of one of this segment's documents is this term. */
  covers(part: number, form: string): boolean {
    const { term } = this;
    return (term.prefix ? form.startsWith(term.form) : form === term.form) || this.formsOfStems(part).has(form);
  }

  /** The words in this segment that are this term. */
  words(part: number): TermEntry[] {
    if (this.stems.size === 0) return this.entries[part];
    const { term } = this;
    const dictionary = this.snapshot.parts[part].segment.dictionary('words');
    const others = [...this.formsOfStems(part)].filter((form) => !(term.prefix && form.startsWith(term.form)));
    return [
      ...(term.prefix ? completions(dictionary, term.form) : []),
      ...others.flatMap((form) => dictionary.find(form) ?? []),
    ];
  }

  positions(part: number, within: Bitset): Positions {
    return new Positions(this.snapshot.parts[part].segment, this.words(part), within);
  }

  private formsOfStems(part: number): Set<string> {
    if (this.stemForms[part]) return this.stemForms[part];
    const { segment } = this.snapshot.parts[part];
    const forms = new Set<string>();
    scanStems(segment.dictionary('stems'), this.stems, segment.languages, (stored) => {
      for (const form of stored.forms()) forms.add(form);
    });
    this.stemForms[part] = forms;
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
