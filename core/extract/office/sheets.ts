import { format, isDateFormat } from 'numfmt';
import { joinSections } from '../tidy.ts';
import type { Reading } from '../types.ts';

function each(ids: number[], pattern: string): Record<number, string> {
  return Object.fromEntries(ids.map((id) => [id, pattern]));
}

/** The number formats that a workbook uses without writing them down (ECMA-376, 18.8.30). */
const BUILT_IN_FORMATS: Record<number, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  ...each([20, 32], 'h:mm'),
  ...each([21, 33], 'h:mm:ss'),
  37: '#,##0 ;(#,##0)',
  38: '#,##0 ;(#,##0)',
  39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mmss.0',
  48: '##0.0E+0',
  // These follow the reader's own locale, which a file does not record. Those from 27 on are East Asian.
  ...each([14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58], 'yyyy-mm-dd'),
  ...each([22, 34, 35, 55, 56], 'yyyy-mm-dd h:mm'),
};
const DAYS_FROM_1900_TO_1904 = 1462;

/** Shows a workbook's numbers as its cells do, so that a date or a price is found as it is seen. */
export class NumberFormats {
  /** The workbook's own formats, by id. */
  readonly patterns = new Map<number, string>();
  /** The format id of each cell style. */
  readonly styles: number[] = [];
  countsFrom1904 = false;

  show(value: number, style: number): string {
    const id = this.styles[style];
    const pattern = this.patterns.get(id) ?? BUILT_IN_FORMATS[id];
    // Excel keeps 15 digits; the rest is the noise of binary fractions.
    const general = (): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
    if (!pattern || /^(general|@)$/i.test(pattern)) return general();
    try {
      const shift = this.countsFrom1904 && isDateFormat(pattern) && value >= 1 ? DAYS_FROM_1900_TO_1904 : 0;
      return format(pattern, value + shift, { nbsp: false }).trim();
    } catch {
      this.patterns.set(id, 'General');
      return general();
    }
  }
}

/** A row a line, with tabs between its cells. */
export class Sheet {
  #cells = '';
  #row: number | undefined;
  /** Headers, footers, comments and text boxes. */
  notes = '';

  constructor(readonly name: string) {}

  addCell(row: number, text: string): void {
    if (text === '') return;
    this.#cells += (row === this.#row ? '\t' : '\n') + text;
    this.#row = row;
  }

  /** Takes a header or footer, without its codes for fonts, page numbers and alignment. */
  addMargin(text: string): void {
    const codes = /&(?:"[^"]*"|\d+|K[\dA-F+-]{6}|.)/gis;
    this.notes += `${text.replace(codes, (code) => (code === '&&' ? '&' : /^&[LCR]$/.test(code) ? '\n' : ''))}\n`;
  }

  get text(): string {
    return `${this.name}${this.#cells}\n${this.notes}`;
  }
}

export function readSheets(sheets: Sheet[]): Reading {
  const text = joinSections(sheets.map((sheet) => sheet.text));
  return { type: 'spreadsheet', text, unit: 'sheet', sectionNames: sheets.map((sheet) => sheet.name) };
}
