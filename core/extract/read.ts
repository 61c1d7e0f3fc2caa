import { type Format, identify, PICTURE } from './formats.ts';
import type { Source } from './source.ts';
import type { Context, Reader, Reading } from './types.ts';

/** What programs write when the author gave no title. The file's name says more. */
const NO_TITLE =
  /^(untitled( document| \d+)?|unknown|slide 1|(powerpoint )?presentation\d*|(word )?document\d*|microsoft (word|powerpoint) - .*|\S+\.(docx?|dvi|indd|pdf|ps|qxd|tex))$/i;

const readers = new Map<Format, Reader | undefined>();

/** Hands a source to its format's reader, which is loaded the first time. */
export async function read(source: Source, context: Context): Promise<Reading> {
  const format = identify(source);
  if (source.size === 0 && source.url === undefined) return {};
  if (format === PICTURE && !context.ocr?.pictures) return {};
  if (!readers.has(format)) readers.set(format, (await format.load?.())?.read);
  const reading = { type: format.type, ...(await readers.get(format)?.(source, context)) };
  if (reading.title && reading.type !== 'mail' && NO_TITLE.test(reading.title)) reading.title = undefined;
  return reading;
}
