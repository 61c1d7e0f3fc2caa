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
  /** Files with this name are often plain text instead. */
  orText?: boolean;
  /** Absent where a file is found by its name alone. */
  load?(): Promise<{ read: Reader }>;
}

const text = (): Promise<{ read: Reader }> => import('./readers/text.ts');

/** Any file that nothing else claims: read if it turns out to be text. */
const UNKNOWN: Format = { type: 'other', extensions: '', load: text };

/** Read only by OCR, where a folder asks for that. */
export const PICTURE: Format = {
  type: 'image',
  extensions: 'png jpg jpeg gif bmp webp tif tiff',
  load: () => import('./readers/picture.ts'),
};

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: signatures are bytes
const ZIP = /^PK\x03\x04/;
/** Zip files and compound files each carry several formats, which only their contents tell apart. */
const PACKAGE: Partial<Format> = { signature: ZIP, load: () => import('./readers/package.ts') };
const COMPOUND: Partial<Format> = {
  signature: /^\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1/,
  orText: true,
  load: () => import('./readers/compound.ts'),
};
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: signatures are bytes
export const TAR = /^.{257}ustar[ \0]/s;
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const OPEN_DOCUMENT = 'application/vnd.oasis.opendocument';
/** A message in a Maildir is named for its time and host, so what follows its last dot is no extension. */
const MAILDIR_NAME = /^\d{10}\.(?:[MPRVH]\d|\d+[_.]\d*)\w*\.|[:;!]2,[A-Za-z]*$/;

/** To add a format, write a module that exports `read` and give it a row here. */
const FORMATS: Format[] = [
  { type: 'text', extensions: 'txt text log rst adoc asciidoc org tex ltx bib srt vtt nfo ics vcf', load: text },
  { type: 'spreadsheet', extensions: 'csv tsv', mediaTypes: 'text/csv text/tab-separated-values', load: text },
  {
    type: 'code',
    extensions: `c h cc cpp cxx hh hpp hxx m mm s asm cs fs vb java kt kts scala groovy gradle clj go rs swift zig d nim
      js mjs cjs jsx ts mts cts tsx vue svelte astro css scss sass less py pyi rb php pl pm lua r jl dart ex exs erl hs ml
      el lisp scm tcl f f90 pas sh bash zsh fish ps1 bat cmd sql graphql proto cmake mk tf nix dts dtsi v vhd sty cls
      yaml yml toml ini cfg conf properties diff patch`,
    load: text,
  },
  {
    type: 'text',
    extensions: 'md markdown mdown mkd mdx rmd qmd',
    mediaTypes: 'text/markdown',
    load: () => import('./readers/markdown.ts'),
  },
  {
    type: 'code',
    extensions: 'json jsonl ndjson',
    mediaTypes: 'application/json',
    load: () => import('./readers/json.ts'),
  },
  { type: 'code', extensions: 'ipynb', load: () => import('./readers/notebook.ts') },
  {
    type: 'web',
    extensions: 'html htm xhtml xht shtml',
    mediaTypes: 'text/html application/xhtml+xml',
    signature: /^(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html[\s>])/i,
    load: () => import('./readers/html.ts'),
  },
  {
    type: 'text',
    extensions: 'xml rss atom opml gpx kml xlf xliff fb2 dita',
    mediaTypes: 'text/xml application/xml application/rss+xml application/atom+xml',
    signature: /^(?:\xef\xbb\xbf)?<\?xml\s/,
    load: () => import('./readers/xml.ts'),
  },
  { type: 'image', extensions: 'svg', load: () => import('./readers/svg.ts') },
  {
    type: 'pdf',
    extensions: 'pdf',
    mediaTypes: 'application/pdf application/x-pdf',
    signature: /^\s*%PDF-/,
    load: () => import('./readers/pdf.ts'),
  },
  {
    type: 'document',
    extensions: 'docx docm dotx dotm odt ott odm odg',
    mediaTypes: `${OFFICE}.wordprocessingml.document ${OPEN_DOCUMENT}.text`,
    ...PACKAGE,
  },
  {
    type: 'spreadsheet',
    extensions: 'xlsx xlsm xltx xltm ods ots',
    mediaTypes: `${OFFICE}.spreadsheetml.sheet ${OPEN_DOCUMENT}.spreadsheet`,
    ...PACKAGE,
  },
  {
    type: 'presentation',
    extensions: 'pptx pptm ppsx ppsm potx odp otp',
    mediaTypes: `${OFFICE}.presentationml.presentation ${OPEN_DOCUMENT}.presentation`,
    ...PACKAGE,
  },
  { type: 'ebook', extensions: 'epub', mediaTypes: 'application/epub+zip', ...PACKAGE },
  { type: 'document', extensions: 'fodt fods fodp fodg', load: () => import('./readers/odf.ts') },
  { type: 'document', extensions: 'doc', mediaTypes: 'application/msword', ...COMPOUND },
  { type: 'spreadsheet', extensions: 'xls', mediaTypes: 'application/vnd.ms-excel', ...COMPOUND },
  { type: 'presentation', extensions: 'ppt pps', mediaTypes: 'application/vnd.ms-powerpoint', ...COMPOUND },
  { type: 'mail', extensions: 'msg', mediaTypes: 'application/vnd.ms-outlook', ...COMPOUND },
  {
    type: 'document',
    extensions: 'rtf',
    mediaTypes: 'application/rtf text/rtf',
    signature: /^(?:\xef\xbb\xbf)?\s*\{\\rtf/,
    orText: true,
    load: () => import('./readers/rtf.ts'),
  },
  {
    type: 'mail',
    extensions: 'eml emlx',
    mediaTypes: 'message/rfc822',
    // Header lines from the start, up to one that only mail has.
    signature: /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?(?:Received:|Return-Path:|Message-ID:|MIME-Version:|From:.*@)/i,
    load: () => import('./readers/eml.ts'),
  },
  { type: 'web', extensions: 'mht mhtml', load: () => import('./readers/eml.ts') },
  {
    type: 'mail',
    extensions: 'mbox mbx',
    mediaTypes: 'application/mbox',
    signature: /^From (?:.*\d\d:\d\d.*)?\r?\n[\w-]+:/,
    load: () => import('./readers/mbox.ts'),
  },
  {
    type: 'archive',
    extensions: 'zip',
    mediaTypes: 'application/zip',
    signature: ZIP,
    load: () => import('./readers/zip.ts'),
  },
  {
    type: 'archive',
    extensions: 'tar',
    mediaTypes: 'application/x-tar',
    signature: TAR,
    load: () => import('./readers/tar.ts'),
  },
  {
    type: 'archive',
    extensions: 'gz tgz',
    mediaTypes: 'application/gzip application/x-gzip',
    load: () => import('./readers/gzip.ts'),
  },
  PICTURE,
  { type: 'image', extensions: 'heic heif avif ico icns psd xcf xpm cr2 nef arw dng' },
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
  const format = BY_EXTENSION.get(extensionOf(name)) ?? UNKNOWN;
  return format.load === text && MAILDIR_NAME.test(name) ? UNKNOWN : format;
}

/** The type that a name suggests. Reading the file may correct it. */
export function typeOf(name: string): DocumentType {
  return formatByName(name).type;
}

/** False where a file is found by its name alone, so that it need not be opened. */
export function readsContent(name: string): boolean {
  const format = formatByName(name);
  return format.load !== undefined && format !== PICTURE;
}

/** True for the pictures that OCR can read. */
export function isOcrPicture(name: string): boolean {
  return formatByName(name) === PICTURE;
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

/** A server's word counts before the name, and the first bytes overrule both where they show another format. */
export function identify({ name, contentType, head }: Source): Format {
  const claimed = BY_MEDIA_TYPE.get(mediaTypeOf(contentType)) ?? formatByName(name);
  // Markup starts in too many ways for a signature to overrule its name.
  if (claimed !== UNKNOWN && (!claimed.signature || /^(web|text)$/.test(claimed.type))) return claimed;
  const start = head.toString('latin1', 0, 2048);
  if (claimed.signature?.test(start)) return claimed;
  const shown = FORMATS.find((format) => format.signature?.test(start));
  // A web page saved as `report.pdf` is a download that failed, where one saved as `report.xls` is an export.
  if (shown && (claimed === UNKNOWN || claimed.orText || shown.type !== 'web')) return shown;
  return claimed.orText ? UNKNOWN : claimed;
}
