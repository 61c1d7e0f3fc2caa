import { typeOf } from '../formats.ts';
import { Compound } from '../office/compound.ts';
import { readSummary } from '../office/summary.ts';
import { damaged, locked } from '../problems.ts';
import type { Source } from '../source.ts';
import type { Reading } from '../types.ts';

/** The stream that marks each format. */
const READERS = [
  { stream: 'WordDocument', type: 'document', load: () => import('./doc.ts') },
  { stream: 'Workbook', type: 'spreadsheet', load: () => import('./xls.ts') },
  { stream: 'Book', type: 'spreadsheet', load: () => import('./xls.ts') },
  { stream: 'PowerPoint Document', type: 'presentation', load: () => import('./ppt.ts') },
  { stream: '__properties_version1.0', type: 'mail', load: () => import('./msg.ts') },
] as const;

/** Finds out which document a compound file holds, whatever its name says. */
export async function read(source: Source): Promise<Reading> {
  const file = Compound.open(await source.bytes());
  // A docx, xlsx or pptx with a password is a compound file around the encrypted zip.
  if (file.has('EncryptedPackage')) throw locked();
  const reader = READERS.find(({ stream }) => file.has(stream));
  if (!reader && typeOf(source.name) !== 'other') throw damaged();
  if (!reader) return { type: 'other' };
  const { codePage = 1252, ...summary } = readSummary(file.stream('\x05SummaryInformation'));
  return { ...summary, type: reader.type, ...(await reader.load()).read(file, codePage) };
}
