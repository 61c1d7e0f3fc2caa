/** PDFium puts this in place of a hyphen and the line end after it. */
export const LINE_END_HYPHEN = '\ufffe';

const CJK = '[\\u3040-\\u30ff\\u3400-\\u9fff]';
/** TeX's older fonts set an accent as a character of its own, before its letter. */
const ACCENTS = new Map(
  Object.entries({
    '¨': 0x308,
    '´': 0x301,
    '`': 0x300,
    ˆ: 0x302,
    '˜': 0x303,
    ˇ: 0x30c,
    '¸': 0x327,
    '˚': 0x30a,
    '˘': 0x306,
    '˝': 0x30b,
  }),
);
const REPAIRS = new RegExp(
  [
    // Chinese and Japanese break a line anywhere, also inside a word.
    `\\r\\n(?<=${CJK}\\r\\n)(?=${CJK})`,
    '\\xad(?:\\r\\n)?',
    LINE_END_HYPHEN,
    // Ligatures, the joined forms of Arabic, and radicals that stand in for Han characters.
    '[\\ufb00-\\ufdff\\ufe70-\\ufefc\\u2f00-\\u2fd5]+',
    '[¨ˆ˜ˇ¸˚˘˝][a-zA-Zı]',
    // These two also serve as quotation marks.
    '´[aeiouyıAEIOU]',
    '`(?<=[a-z]`)[aeiouı]',
  ].join('|'),
  'g',
);

function wordBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 24), at).match(/\p{L}*$/u)?.[0] ?? '';
}

function wordAfter(text: string, at: number): string {
  return text.slice(at + 1, at + 25).match(/^[\p{L}\p{N}]*/u)?.[0] ?? '';
}

/** Tells a word broken at a line end from a compound, by whether the document writes it with a hyphen elsewhere. */
export class Compounds {
  readonly #pages: string[];
  #compounds: Set<string> | undefined;

  constructor(pages: string[]) {
    this.#pages = pages;
  }

  keepsHyphen(text: string, at: number): boolean {
    const before = wordBefore(text, at);
    const after = wordAfter(text, at);
    if (/^\p{N}/u.test(after) || before === '' || (/\p{Ll}$/u.test(before) && /^\p{Lu}/u.test(after))) return true;
    return this.#all().has(`${before}-${after}`.toLowerCase());
  }

  #all(): Set<string> {
    if (!this.#compounds) {
      this.#compounds = new Set();
      for (const page of this.#pages) {
        for (const { index } of page.matchAll(/-(?<=\p{L}-)(?=\p{L})/gu)) {
          this.#compounds.add(`${wordBefore(page, index)}-${wordAfter(page, index)}`.toLowerCase());
        }
      }
    }
    return this.#compounds;
  }
}

/**
 * Turns a page's text from what was typeset back into what was written. `changed` hears of each replacement: where it
 * is in `raw`, and the old and new lengths.
 */
export function repairWords(
  raw: string,
  compounds: Compounds,
  changed?: (at: number, from: number, to: number) => void,
): string {
  const repair = (found: string, at: number): string => {
    // Some fonts call every hyphen a soft one.
    if (found === LINE_END_HYPHEN || found === '\xad') return compounds.keepsHyphen(raw, at) ? '-' : '';
    if (found[0] === '\r' || found[0] === '\xad') return '';
    const accent = ACCENTS.get(found[0]);
    return (accent ? found[1].replace('ı', 'i') + String.fromCharCode(accent) : found).normalize('NFKC');
  };
  return raw.replace(REPAIRS, (found: string, at: number) => {
    const repaired = repair(found, at);
    changed?.(at, found.length, repaired.length);
    return repaired;
  });
}
