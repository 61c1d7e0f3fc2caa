import { posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import type { Entry } from 'yauzl';
import type { Source } from '../source.ts';
import { oneLine, parseDate } from '../tidy.ts';
import type { Reading } from '../types.ts';
import { listElements, type XmlElement } from '../xml.ts';
import type { Zip } from '../zip.ts';

export interface Relationship {
  id: string;
  /** The last word of its type's URI, which is the same in the strict and the transitional schemas. */
  kind: string;
  path: string;
}

/** A document that is a zip file of named parts: Office Open XML, OpenDocument or EPUB. */
export class Package {
  readonly #zip: Zip;
  readonly #entries: Map<string, Entry>;

  private constructor(zip: Zip, entries: Map<string, Entry>) {
    this.#zip = zip;
    this.#entries = entries;
  }

  static async open(zip: Zip): Promise<Package> {
    const entries = new Map<string, Entry>();
    for await (const [path, entry] of zip.entries()) entries.set(path.replace(/^\//, '').toLowerCase(), entry);
    return new Package(zip, entries);
  }

  /** In lower case, which is how parts are compared. */
  get paths(): string[] {
    return [...this.#entries.keys()];
  }

  has(path: string): boolean {
    return this.#entries.has(path.toLowerCase());
  }

  /** Read a part to its end before asking for another. */
  async part(path: string | undefined): Promise<Source | undefined> {
    const entry = path === undefined ? undefined : this.#entries.get(path.toLowerCase());
    return entry && this.#zip.read(entry, path as string);
  }

  async elements(path: string | undefined): Promise<XmlElement[]> {
    return listElements(await this.part(path));
  }

  /** Where a reference in the part at `from` leads. */
  resolve(from: string, reference: string): string {
    const path = posix
      .join('/', reference.startsWith('/') ? '' : posix.dirname(from), reference.split('#')[0])
      .slice(1);
    return this.has(path) ? path : unescapeUrl(path);
  }

  /** What an Office Open XML part refers to; with no `path`, what the package does. */
  async relationships(path = ''): Promise<Relationship[]> {
    const elements = await this.elements(posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`));
    return elements
      .map((element) => element.attributes)
      .filter(({ Target, Type, TargetMode }) => Target && Type && TargetMode !== 'External')
      .map(({ Id, Type, Target }) => ({ id: Id, kind: posix.basename(Type), path: this.resolve(path, Target) }));
  }
}

/** Title, author and date from the Dublin Core elements that all three kinds of package use. */
export function dublinCore(elements: XmlElement[]): Reading {
  const first = (...names: string[]): string | undefined =>
    names.map((name) => oneLine(elements.find((element) => element.name === name)?.text)).find(Boolean);
  return {
    title: first('title'),
    author: first('initial-creator', 'creator'),
    date: parseDate(first('modified', 'date', 'created', 'creation-date')),
    summary: first('description'),
  };
}
