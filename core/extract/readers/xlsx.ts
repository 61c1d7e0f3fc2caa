import type { Package } from '../office/package.ts';
import { listedParts, paragraphsOf, relatedText, unescapeCell } from '../office/paragraphs.ts';
import { NumberFormats, readSheets, Sheet } from '../office/sheets.ts';
import type { Source } from '../source.ts';
import type { Reading } from '../types.ts';
import { type Attributes, parseXml } from '../xml.ts';

const MARGIN = /^(odd|even|first)(Header|Footer)$/;

async function readFormats(styles: Source | undefined): Promise<NumberFormats> {
  const formats = new NumberFormats();
  await parseXml(styles, {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numFmt') formats.patterns.set(Number(numFmtId), formatCode);
      else if (name === 'xf') formats.styles.push(Number(numFmtId));
      return name === 'cellStyleXfs' || name === 'dxfs' ? 'skip' : undefined;
    },
  });
  return formats;
}

async function readCells(
  source: Source | undefined,
  sheet: Sheet,
  strings: string[],
  formats: NumberFormats,
): Promise<void> {
  let row = 0;
  let cell: Attributes = {};
  let value = '';
  let inValue = false;
  const show = (): string => {
    if (cell.t === 's') return strings[Number(value)] ?? '';
    if (cell.t === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    const isNumber = (cell.t ?? 'n') === 'n' && Number.isFinite(Number(value));
    return isNumber ? formats.show(Number(value), Number(cell.s ?? 0)) : unescapeCell(value);
  };
  await parseXml(source, {
    open(name, attributes) {
      if (name === 'row') row++;
      else if (name === 'c') cell = attributes;
      inValue = name === 'v' || name === 't' || (name.length > 3 && MARGIN.test(name));
      return name === 'rPh' ? 'skip' : undefined;
    },
    text(text) {
      if (inValue) value += text;
    },
    close(name) {
      inValue = false;
      if (value === '' || name === 'v' || name === 't') return;
      if (name === 'c') sheet.addCell(row, show());
      else if (MARGIN.test(name)) sheet.addMargin(value);
      else return;
      value = '';
    },
  });
}

export async function read(file: Package, main: string): Promise<Reading> {
  const related = await file.relationships(main);
  const pathOf = (kind: string): string | undefined => related.find((part) => part.kind === kind)?.path;
  const strings = (await paragraphsOf(file, pathOf('sharedStrings'))).map(({ text }) => unescapeCell(text));
  const formats = await readFormats(await file.part(pathOf('styles')));
  const settings = (await file.elements(main)).find(({ name }) => name === 'workbookPr');
  formats.countsFrom1904 = /^(1|true)$/.test(settings?.attributes.date1904 ?? '');

  const sheets: Sheet[] = [];
  for (const { path, name } of await listedParts(file, main, 'sheet')) {
    const sheet = new Sheet(name);
    await readCells(await file.part(path), sheet, strings, formats);
    sheet.notes += unescapeCell(await relatedText(file, await file.relationships(path), ['drawing', 'comments']));
    sheets.push(sheet);
  }
  return readSheets(sheets);
}
