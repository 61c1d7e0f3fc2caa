import type { Mark, PageImage } from '../api/documents.ts';
import { UserError } from '../api/errors.ts';
import { identify } from './formats.ts';
import { LIMITS } from './limits.ts';
import { damaged, describeProblem, tooLarge } from './problems.ts';
import { asBuffer, memorySource } from './source.ts';

/** The pictures that a browser shows. In an `img` element, an SVG runs no script and loads nothing. */
const MEDIA_TYPES = new Map([
  ...['png', 'gif', 'webp', 'bmp', 'avif'].map((format): [string, string] => [format, `image/${format}`]),
  ['jpg', 'image/jpeg'],
  ['ico', 'image/x-icon'],
  ['svg', 'image/svg+xml'],
]);

async function renderPicture(bytes: Buffer): Promise<PageImage> {
  if (bytes.length > LIMITS.shownPictureBytes) throw tooLarge(LIMITS.shownPictureBytes);
  const { measurePicture } = await import('./pictures.ts');
  const { format, width, height, orientation = 1 } = measurePicture(bytes);
  if (!MEDIA_TYPES.has(format)) throw new UserError('This kind of picture has no preview.');
  const size = orientation >= 5 ? { width: height, height: width } : { width, height };
  return {
    url: `data:${MEDIA_TYPES.get(format)};base64,${bytes.toString('base64')}`,
    ...size,
    pageCount: 1,
    boxes: [],
  };
}

/**
 * A PDF's page, counted from 1, with a box on each stretch of its text that `mark` picks; or a picture as it is.
 * Throws a UserError.
 */
export async function renderPage(
  bytes: Uint8Array,
  name: string,
  page: number,
  mark: (text: string) => Mark[],
): Promise<PageImage> {
  try {
    const { type } = identify(memorySource({ name }, bytes));
    if (type === 'image') return await renderPicture(asBuffer(bytes));
    if (type !== 'pdf') throw new UserError('Only PDFs and pictures have pages to show.');
    const image = await (await import('./pdf/render.ts')).renderPdfPage(bytes, page, mark);
    if (!image) throw damaged();
    return image;
  } catch (error) {
    throw new UserError(`Cannot show ${name}. ${describeProblem(error)}`);
  }
}
