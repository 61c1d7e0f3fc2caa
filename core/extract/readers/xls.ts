import { decodeCodePage } from '../decode.ts';
import { type BiffRecord, biffRecords } from '../office/biff.ts';
import type { Compound } from '../office/compound.ts';
import { NumberFormats, readSheets, Sheet } from '../office/sheets.ts';
import { damaged, locked } from '../problems.ts';
import type { Reading } from '../types.ts';

/** Record types (MS-XLS 2.3). A cell's record starts with `row u16, column u16, style u16`. */
const Type = {
  begin: 0x809,
  password: 0x2f,
  codePage: 0x42,
  dateSystem: 0x22,
  format: 0x41e,
  style: 0xe0,
  sheet: 0x85,
  sharedStrings: 0xfc,
  sharedCell: 0xfd,
  textCell: 0x204,
  richTextCell: 0xd6,
  numberCell: 0x203,
  packedCell: 0x27e,
  packedCells: 0xbd,
  formula: 0x06,
  formulaText: 0x207,
  header: 0x14,
  footer: 0x15,
  textBox: 0x1b6,
  note: 0x1c,
  chartText: 0x100d,
} as const;
const EXCEL_97 = 0x600;
const NOT_A_NUMBER = 0xffff;

/** Thirty bits of an integer or of a double's top half, and a flag that divides by 100. */
function unpackNumber(packed: number): number {
  const double = Buffer.alloc(8);
  double.writeInt32LE(packed & ~3, 4);
  return (packed & 2 ? packed >> 2 : double.readDoubleLE()) / (packed & 1 ? 100 : 1);
}

class Workbook {
  /** By where each one's records start. */
  readonly sheets = new Map<number, Sheet>();
  /** Set for Excel 5 and 95 only. */
  codePage: number | undefined;
  readonly #formats = new NumberFormats();
  readonly #strings: string[] = [];
  #sheet: Sheet | undefined;
  #formulaRow = 0;

  add(record: BiffRecord): void {
    if (record.type === Type.begin) this.#sheet = this.sheets.get(record.offset) ?? this.#sheet;
    else if (this.#sheet) this.#addToSheet(record, this.#sheet);
    else this.#addGlobal(record);
  }

  #addGlobal(record: BiffRecord): void {
    const { type, data } = record;
    if (type === Type.password) throw locked();
    if (type === Type.codePage) this.codePage &&= data.readUInt16LE(0);
    else if (type === Type.dateSystem) this.#formats.countsFrom1904 = data[0] === 1;
    else if (type === Type.style) this.#formats.styles.push(data.readUInt16LE(2));
    else if (type === Type.sheet) this.sheets.set(data.readUInt32LE(0), new Sheet(record.seek(6).string(1)));
    else if (type === Type.format) {
      this.#formats.patterns.set(data.readUInt16LE(0), record.seek(2).string(this.codePage ? 1 : 2));
    } else if (type === Type.sharedStrings) {
      for (record.seek(8); record.hasMore && this.#strings.length < data.readUInt32LE(4); )
        this.#strings.push(record.string(2));
    }
  }

  #addToSheet(record: BiffRecord, sheet: Sheet): void {
    const { type, data, parts } = record;
    const cell = (text: string): void => sheet.addCell(data.readUInt16LE(0), text);
    const number = (value: number, styleAt = 4): void => cell(this.#formats.show(value, data.readUInt16LE(styleAt)));
    if (type === Type.sharedCell) cell(this.#strings[data.readUInt32LE(6)] ?? '');
    else if (type === Type.textCell || type === Type.richTextCell) cell(record.seek(6).string(2));
    else if (type === Type.numberCell) number(data.readDoubleLE(6));
    else if (type === Type.packedCell || type === Type.packedCells) {
      for (let at = 4; at + 6 <= data.length; at += 6) number(unpackNumber(data.readInt32LE(at + 2)), at);
    } else if (type === Type.formula) {
      this.#formulaRow = data.readUInt16LE(0);
      if (data.readUInt16LE(12) !== NOT_A_NUMBER) number(data.readDoubleLE(6));
    } else if (type === Type.formulaText) sheet.addCell(this.#formulaRow, record.string(2));
    else if ((type === Type.header || type === Type.footer) && data.length > 2) {
      sheet.addMargin(record.string(this.codePage ? 1 : 2));
    } else if (type === Type.textBox && parts.length > 1) {
      sheet.notes += `${record.seek(data.length).characters(data.readUInt16LE(10), 0)}\n`;
    } else if (type === Type.chartText && data.length > 3) sheet.notes += `${record.seek(2).string(1)}\n`;
    else if (type === Type.note && this.codePage) sheet.notes += `${decodeCodePage(data.subarray(6), this.codePage)}\n`;
  }
}

export function read(file: Compound, codePage: number): Reading {
  const stream = (file.stream('Workbook') ?? file.stream('Book')) as Buffer;
  if (stream.readUInt16LE(0) !== Type.begin) throw damaged();
  const workbook = new Workbook();
  if (stream.readUInt16LE(4) < EXCEL_97) workbook.codePage = codePage;
  for (const record of biffRecords(stream, () => workbook.codePage)) workbook.add(record);
  return readSheets([...workbook.sheets.values()]);
}
