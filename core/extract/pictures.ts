import { imageSize } from 'image-size';
import { UserError } from '../api/errors.ts';
import { LIMITS } from './limits.ts';

export interface PictureFacts {
  /** The extension usual for its real format. */
  format: string;
  width: number;
  height: number;
  /** Exif's; from 5 up, the picture shows on its side. */
  orientation?: number;
}

/** Reads the header alone, and refuses a picture too large to decode. */
export function measurePicture(bytes: Uint8Array): PictureFacts {
  const { type = '', width, height, orientation } = imageSize(bytes);
  if (width * height > LIMITS.pixels) {
    throw new UserError(`It has more than the limit of ${LIMITS.pixels / 1e6} million pixels.`);
  }
  return { format: type, width, height, orientation };
}
