import { typeOf } from '../formats.ts';
import { dublinCore, Package } from '../office/package.ts';
import { damaged } from '../problems.ts';
import type { Source } from '../source.ts';
import type { Context, Reading } from '../types.ts';
import { Zip } from '../zip.ts';

/** Which reader takes an Office Open XML package, by the root element of its main part. */
const OFFICE_READERS = [
  { root: /<(\w+:)?document[\s>]/, load: () => import('./docx.ts') },
  { root: /<(\w+:)?workbook[\s>]/, load: () => import('./xlsx.ts') },
  { root: /<(\w+:)?presentation[\s>]/, load: () => import('./pptx.ts') },
];

async function readOffice(file: Package): Promise<Reading | undefined> {
  const related = await file.relationships();
  const main = related.find(({ kind }) => kind === 'officeDocument')?.path;
  // Dropping the zeros lets a part in UTF-16 match too.
  const start = (await file.part(main))?.head.toString('latin1').replaceAll('\0', '') ?? '';
  const reader = OFFICE_READERS.find(({ root }) => root.test(start));
  if (!main || !reader) return undefined;
  const properties = await file.elements(related.find(({ kind }) => kind === 'core-properties')?.path);
  return { ...dublinCore(properties), ...(await (await reader.load()).read(file, main)) };
}

async function readPackage(file: Package): Promise<Reading | undefined> {
  if (file.has('META-INF/container.xml')) return (await import('./epub.ts')).read(file);
  if (file.has('content.xml') || file.has('encrypted-package')) return (await import('./odf.ts')).readPackage(file);
  return readOffice(file);
}

/** Finds out which document a zip file holds, whatever its name says. */
export async function read(source: Source, context: Context): Promise<Reading> {
  const zip = await Zip.open(source, context);
  try {
    const reading = await readPackage(await Package.open(zip));
    // Many programs keep their own data in a zip file, under an extension of their own.
    if (!reading && typeOf(source.name) !== 'other') throw damaged();
    return reading ?? { type: 'other' };
  } finally {
    zip.close();
  }
}
