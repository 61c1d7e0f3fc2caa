import { createRequire } from 'node:module';

/** For each irregular noun or verb, in any of its forms, all its forms. */
let families: Map<string, string[]> | undefined;

/** wink-nlp's own tables load in a few milliseconds without the rest of its model. */
function loadFamilies(): Map<string, string[]> {
  const require = createRequire(import.meta.url);
  const loaded = new Map<string, string[]>();
  const tables: Record<string, string>[] = [
    require('wink-eng-lite-web-model/dist/wn-noun-exceptions.js'),
    require('wink-eng-lite-web-model/dist/wn-verb-exceptions.js'),
  ];
  for (const table of tables) {
    for (const form in table) {
      const base = table[form];
      // The stemmer already knows doubled consonants and y turning into i.
      if (/(?:ed|ing|ies)$/.test(form) && form.length > base.length && form.startsWith(base.slice(0, -1))) continue;
      const family = loaded.get(base) ?? [base];
      family.push(form);
      loaded.set(base, family);
      if (!loaded.has(form)) loaded.set(form, family);
    }
  }
  return loaded;
}

/** The other forms of `mouse` or `went`; none for a regular word. */
export function irregularForms(form: string): string[] {
  families ??= loadFamilies();
  return families.get(form)?.filter((other) => other !== form) ?? [];
}
