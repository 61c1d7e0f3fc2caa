import { StringDecoder } from 'node:string_decoder';
import { Parser } from 'htmlparser2';
import { decode } from './decode.ts';
import { LIMITS, MEGABYTE } from './limits.ts';
import { tooDeep } from './problems.ts';
import type { Source } from './source.ts';

export type Attributes = Record<string, string>;

/** Element names come without their prefix. */
export interface XmlHandler {
  /** Returns `'skip'` to hear nothing of the element's content, nor of its end. */
  open?(name: string, attributes: Attributes): unknown;
  text?(text: string): void;
  close?(name: string): void;
}

export interface XmlElement {
  name: string;
  attributes: Attributes;
  /** The text directly inside it. */
  text: string;
}

/** Larger ones are always UTF-8 in practice, and are parsed as they stream. */
const DECODED_WHOLE_BYTES = 32 * MEGABYTE;

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** An attribute's value, whatever its prefix. */
export function attribute(attributes: Attributes, name: string): string | undefined {
  for (const key in attributes) if (localName(key) === name) return attributes[key];
  return undefined;
}

/** Tolerates malformed XML, and never loads or expands an entity that a document defines. */
export async function parseXml(source: Source | undefined, handler: XmlHandler): Promise<void> {
  if (!source) return;
  let depth = 0;
  let skippedAt = Infinity;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > LIMITS.markupDepth) throw tooDeep();
        if (depth < skippedAt && handler.open?.(localName(name), attributes) === 'skip') skippedAt = depth;
      },
      ontext(text) {
        if (depth < skippedAt) handler.text?.(text);
      },
      onclosetag(name) {
        if (depth < skippedAt) handler.close?.(localName(name));
        else if (depth === skippedAt) skippedAt = Infinity;
        depth--;
      },
    },
    { xmlMode: true },
  );
  if (source.size <= DECODED_WHOLE_BYTES) {
    parser.write(decode(await source.bytes(LIMITS.textBytes), { contentType: source.contentType, markup: true }));
  } else {
    const decoder = new StringDecoder();
    for await (const chunk of source.chunks()) parser.write(decoder.write(chunk));
  }
  parser.end();
}

/** Every element of a small file, such as a manifest, in document order. */
export async function listElements(source: Source | undefined): Promise<XmlElement[]> {
  const all: XmlElement[] = [];
  const open: XmlElement[] = [];
  await parseXml(source, {
    open(name, attributes) {
      const element = { name, attributes, text: '' };
      all.push(element);
      open.push(element);
    },
    text(text) {
      if (open.length > 0) open[open.length - 1].text += text;
    },
    close: () => open.pop(),
  });
  return all;
}
