// Real documents from other projects' tests, with the text those tests expect. They are kept outside the repository.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { collect } from './testing/files.ts';

const FOLDER = fileURLToPath(new URL('../../../shared/sets/formats', import.meta.url));
const LIST = join(FOLDER, 'expected.json');
const squeeze = (text) => text.replace(/\s+/g, ' ');

if (existsSync(LIST)) {
  test.each(Object.entries(JSON.parse(readFileSync(LIST, 'utf8'))))('%s', async (file, expected) => {
    const { contains = [], containsAny, notContains = [], metadata = [], ocrText = [], unreadable } = expected;
    const input = { name: basename(file), path: join(FOLDER, file) };
    let documents = await collect(input);
    expect(documents.some(({ needsOcr }) => needsOcr)).toBe(unreadable === 'image-only');
    if (unreadable === 'image-only') documents = await collect(input, { ocr: { languages: [], pictures: false } });
    const text = squeeze(documents.map((document) => document.text).join('\n'));
    for (const phrase of [contains, ocrText].flat()) expect(text).toContain(squeeze(phrase));
    for (const phrase of notContains) expect(text).not.toContain(squeeze(phrase));
    if (containsAny) expect(containsAny.some((phrase) => text.includes(squeeze(phrase)))).toBe(true);
    for (const phrase of metadata)
      expect(documents.map(({ title, author }) => `${title} ${author}`).join()).toContain(phrase);
    const { problem } = documents.find(({ member }) => member === undefined);
    expect(problem).toBe(unreadable === 'password' ? 'It is locked with a password.' : undefined);
  });
} else test.skip('sample documents: skipped, since ../shared/sets/formats is absent', () => {});
