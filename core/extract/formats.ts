import type { DocumentType } from '../api/documents.ts';
import type { Source } from './source.ts';
import type { Reader } from './types.ts';

export interface Format {
  type: DocumentType;
  /** Separated by spaces, like `mediaTypes`. */
  extensions: string;
  mediaTypes?: string;
  /** How a file of this format starts, read as Latin-1. */
  signature?: RegExp;
  /** Absent where a file is found by its name alone. */
  load?(): Promise<{ read: Reader }>;
}

const text = (): Promise<{ read: Reader }> => import('./readers/text.ts');

/** Any file that nothing else claims: read if it turns out to be text. */
const UNKNOWN: Format = { type: 'other', extensions: '', load: text };

/** To add a format, write a module that exports `read` and give it a row here. */
const FORMATS: Format[] = [
  { type: 'text', extensions: 'txt text log rst adoc asciidoc org tex ltx bib srt vtt nfo ics vcf', load: text },
  { type: 'spreadsheet', extensions: 'csv tsv', mediaTypes: 'text/csv text/tab-separated-values', load: text },
  {
    type: 'code',
    extensions: `c h cc cpp cxx hh hpp hxx m mm s asm cs fs vb java kt kts scala groovy gradle clj go rs swift zig d nim
      js mjs cjs jsx ts mts cts tsx vue svelte astro css scss sass less py pyi rb php pl pm lua r jl dart ex exs erl hs ml
      el lisp scm tcl f f90 pas sh bash zsh fish ps1 bat cmd sql graphql proto cmake mk tf nix dts dtsi v vhd sty cls
      json jsonl ndjson yaml yml toml ini cfg conf properties diff patch`,
    mediaTypes: 'application/json',
    load: text,
  },
  {
    type: 'text',
    extensions: 'md markdown mdown mkd mdx rmd qmd',
    mediaTypes: 'text/markdown',
    load: () => import('./readers/markdown.ts'),
  },
  {
    type: 'web',
    extensions: 'html htm xhtml xht shtml',
    mediaTypes: 'text/html application/xhtml+xml',
    signature: /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html[\s>])/i,
    load: () => import('./readers/html.ts'),
  },
  {
    type: 'image',
    extensions: 'png jpg jpeg gif bmp webp tif tiff heic heif avif ico icns psd xcf xpm cr2 nef arw dng',
  },
  { type: 'audio', extensions: 'mp3 m4a m4b aac flac wav ogg oga opus wma aif aiff mid midi' },
  { type: 'video', extensions: 'mp4 m4v mov mkv webm avi wmv flv mpg mpeg m2ts 3gp ogv' },
  { type: 'archive', extensions: '7z rar xz bz2 zst lz4 cab iso dmg deb rpm jar war apk whl' },
  { type: 'ebook', extensions: 'mobi azw azw3 djvu' },
  {
    type: 'other',
    extensions: 'exe dll so dylib o a lib class pyc wasm msi ttf otf woff woff2 sqlite vmdk vdi qcow2 pst ost',
  },
];

function indexBy(column: 'extensions' | 'mediaTypes'): Map<string, Format> {
  return new Map(FORMATS.flatMap((format) => (format[column]?.split(/\s+/) ?? []).map((key) => [key, format])));
}

const BY_EXTENSION = indexBy('extensions');
const BY_MEDIA_TYPE = indexBy('mediaTypes');

export function extensionOf(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot < 0 ? '' : name.slice(dot + 1).toLowerCase();
}

function formatByName(name: string): Format {
  return BY_EXTENSION.get(extensionOf(name)) ?? UNKNOWN;
}

/** The type that a name suggests. Reading the file may correct it. */
export function typeOf(name: string): DocumentType {
  return formatByName(name).type;
}

/** False where a file is found by its name alone, so that it need not be opened. */
export function readsContent(name: string): boolean {
  return formatByName(name).load !== undefined;
}

/** Whether a reply with this Content-Type is worth downloading. */
export function readsMediaType(contentType: string | undefined, name: string): boolean {
  const mediaType = mediaTypeOf(contentType);
  if (BY_MEDIA_TYPE.has(mediaType)) return true;
  if (/^(image|audio|video|font)\/|css|script/.test(mediaType)) return false;
  return mediaType === '' || mediaType.startsWith('text/') || (readsContent(name) && typeOf(name) !== 'other');
}

function mediaTypeOf(contentType: string | undefined): string {
  return contentType?.split(';')[0].trim().toLowerCase() ?? '';
}

/** A server's word counts before the name, and the first bytes settle what neither tells. */
export function identify({ name, contentType, head }: Source): Format {
  const claimed = BY_MEDIA_TYPE.get(mediaTypeOf(contentType)) ?? formatByName(name);
  if (claimed !== UNKNOWN) return claimed;
  const start = head.toString('latin1', 0, 1024);
  return FORMATS.find((format) => format.signature?.test(start)) ?? claimed;
}
