import { Ocr } from '../ocr.ts';
import { measurePicture } from '../pictures.ts';
import type { Source } from '../source.ts';
import { tidy } from '../tidy.ts';
import type { Context, Reading } from '../types.ts';

/** No word is legible in less, and icons are many. */
const LEAST_SIDE = 20;

export async function read(source: Source, context: Context): Promise<Reading> {
  const bytes = await source.bytes();
  const { width, height, orientation } = measurePicture(bytes);
  if (Math.min(width, height) < LEAST_SIDE) return {};
  const ocr = await Ocr.start(context.ocr?.languages ?? [], context.heartbeat);
  return { text: tidy(ocr.readPicture(bytes, orientation)) };
}
