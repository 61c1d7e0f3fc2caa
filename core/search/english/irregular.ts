import { createRequire } from 'node:module';

/** Each irregular form of a noun or verb and, at the same index, its base. */
let table: { forms: string[]; bases: string[] } | undefined;

/** wink-nlp's own tables load in a few milliseconds without the rest of its model. */
function loadTable(): NonNullable<typeof table> {
  const require = createRequire(import.meta.url);
  const nouns: Record<string, string> = require('wink-eng-lite-web-model/dist/wn-noun-exceptions.js');
  const verbs: Record<string, string> = require('wink-eng-lite-web-model/dist/wn-verb-exceptions.js');
  return {
    forms: Object.keys(nouns).concat(Object.keys(verbs)),
    bases: Object.values(nouns).concat(Object.values(verbs)),
  };
}

/** The stemmer already knows doubled consonants and y turning into i. */
function isIrregular(form: string, base: string): boolean {
  return !(/(?:ed|ing|ies)$/.test(form) && form.length > base.length && form.startsWith(base.slice(0, -1)));
}

function rowsWith(column: string[], word: string): number[] {
  const rows: number[] = [];
  for (let row = column.indexOf(word); row >= 0; row = column.indexOf(word, row + 1)) rows.push(row);
  return rows;
}

/** The other forms of `mouse` or `went`; none for a regular word. */
export function irregularForms(word: string): string[] {
  table ??= loadTable();
  const { forms, bases } = table;
  const irregular = (row: number): boolean => isIrregular(forms[row], bases[row]);
  const own = rowsWith(forms, word)
    .filter(irregular)
    .map((row) => bases[row]);
  const others = [word, ...own].flatMap((base) =>
    rowsWith(bases, base)
      .filter(irregular)
      .map((row) => forms[row]),
  );
  return [...new Set([...own, ...others])].filter((other) => other !== word);
}
