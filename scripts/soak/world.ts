// What the soak script indexes: a folder, a records file and a site on loopback, all of which keep changing.
import { once } from 'node:events';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';

const PARTS = 8;

export class World {
  readonly folder: string;
  readonly records: string;
  site = '';
  /** Locations that a file has left, of which the index may rightly have let go. */
  readonly everRemoved = new Set<string>();
  /** Hears of each request to the site. */
  onRequest?: () => void;
  readonly #files = new Map<string, number>();
  readonly #pages: { edition: number; html: string }[] = [];
  #recordEdition = 0;
  #edition = 0;
  #state: number;
  readonly #server = createServer((request, response) => this.#serve(request, response));

  private constructor(
    top: string,
    seed: number,
    readonly size: number,
  ) {
    this.#state = seed + 1;
    this.folder = join(top, 'files');
    this.records = join(top, 'records.jsonl');
  }

  static async create(top: string, seed: number, size: number): Promise<World> {
    const world = new World(top, seed, size);
    await once(world.#server.listen(0, '127.0.0.1'), 'listening');
    world.site = `http://127.0.0.1:${(world.#server.address() as AddressInfo).port}/`;
    for (let count = 0; count < size; count++) world.#writeFile(world.#newPath());
    for (let page = 0; page < size / 4; page++) world.#writePage(page);
    world.#writeRecords();
    return world;
  }

  random(): number {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state / 2147483647;
  }

  pick<Choice>(choices: Choice[]): Choice {
    return choices[Math.floor(this.random() * choices.length)];
  }

  word(): string {
    return `w${Math.floor(this.random() ** 3 * 20_000).toString(36)}`;
  }

  /** Each document's edition, by location. A new text always has a higher one. */
  versions(): Map<string, number> {
    const versions = new Map(this.#files);
    for (const [page, { edition }] of this.#pages.entries()) versions.set(this.site + (page || ''), edition);
    for (let id = 0; id < this.size / 4; id++) versions.set(`${this.records}#${id}`, this.#recordEdition);
    return versions;
  }

  change(): void {
    for (const path of [...this.#files.keys()]) {
      const chance = this.random();
      if (chance < 0.2) this.#writeFile(path);
      else if (chance < 0.21) this.#replaceFile(path, chance < 0.205);
    }
    for (const page of this.#pages.keys()) if (this.random() < 0.2) this.#writePage(page);
    if (this.random() < 0.3) this.#writeRecords();
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #text(edition: number, words: number): string {
    return `edition ${edition} ${Array.from({ length: words }, () => this.word()).join(' ')}`;
  }

  #newPath(): string {
    const path = join(this.folder, `part ${Math.floor(this.random() * PARTS)}`, `${++this.#edition}.txt`);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  #writeFile(path: string): void {
    this.#files.set(path, ++this.#edition);
    writeFileSync(path, this.#text(this.#edition, 1000));
  }

  #replaceFile(path: string, byMoving: boolean): void {
    const next = this.#newPath();
    if (byMoving) {
      renameSync(path, next);
      this.#files.set(next, this.#files.get(path) as number);
    } else {
      rmSync(path);
      this.#writeFile(next);
    }
    this.#files.delete(path);
    this.everRemoved.add(path);
  }

  #writePage(page: number): void {
    const links = [2 * page + 1, 2 * page + 2].filter((other) => other < this.size / 4);
    const anchors = links.map((other) => `<a href="/${other}">page ${other}</a>`).join(' ');
    const edition = ++this.#edition;
    this.#pages[page] = { edition, html: `<title>Page ${page}</title><p>${this.#text(edition, 300)}</p>${anchors}` };
  }

  #writeRecords(): void {
    this.#recordEdition = ++this.#edition;
    const line = (_: unknown, id: number): string => JSON.stringify({ id, text: this.#text(this.#recordEdition, 50) });
    writeFileSync(this.records, Array.from({ length: this.size / 4 }, line).join('\n'));
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    this.onRequest?.();
    const page = this.#pages[Number(request.url?.slice(1))];
    const etag = `"${page?.edition}"`;
    if (!page) response.writeHead(404).end();
    else if (request.headers['if-none-match'] === etag) response.writeHead(304).end();
    else response.writeHead(200, { 'content-type': 'text/html', etag }).end(page.html);
  }
}
