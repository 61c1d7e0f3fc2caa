export const MEGABYTE = 2 ** 20;
const GIGABYTE = 2 ** 30;

/** Each is stated in docs/formats.md. */
export const LIMITS = {
  /** A text or markup file, one XML part of an office file, and the text of any one document. */
  textBytes: 250 * MEGABYTE,
  /** A file that its reader needs in memory whole. Mailboxes and archives are streamed instead. */
  fileBytes: GIGABYTE,
  /** An Outlook message's body, where it has only the RTF form. */
  compressedRtfBytes: 8 * MEGABYTE,
  /** Containers inside containers. */
  nesting: 8,
  members: 1_000_000,
  /** A picture that is shown or read by OCR. */
  pixels: 120_000_000,
  shownPictureBytes: 64 * MEGABYTE,
  /** A file may unpack to this many times its size, or to `expansionFloor` if that is more. */
  expansion: 200,
  expansionFloor: GIGABYTE,
  /** Elements inside elements. Deeper markup still gives its text, as in a browser. */
  markupDepth: 512,
} as const;

export function formatSize(bytes: number): string {
  return bytes >= GIGABYTE ? `${+(bytes / GIGABYTE).toFixed(1)} GB` : `${Math.round(bytes / MEGABYTE)} MB`;
}
