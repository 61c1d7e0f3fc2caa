// What the soak script indexes: a folder, a records file and a site on loopback, all of which keep changing.
import { once } from 'node:events';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';

const PARTS = 8;

export class World {
  /** Locations that a file has left, of which the index may rightly have let go. */
  everRemoved = new Set();
  /** Hears of each request to the site. */
  onRequest;
  #files = new Map();
  #pages = [];
  #recordEdition = 0;
  #edition = 0;
  #state;
  #server;

  static async create(top, seed, size) {
    const world = new World();
    world.#state = seed + 1;
    world.size = size;
    world.folder = join(top, 'files');
    world.records = join(top, 'records.jsonl');
    world.#server = createServer((request, response) => world.#serve(request, response)).listen(0, '127.0.0.1');
    await once(world.#server, 'listening');
    world.site = `http://127.0.0.1:${world.#server.address().port}/`;
    for (let count = 0; count < size; count++) world.#writeFile(world.#newPath());
    for (let page = 0; page < size / 4; page++) world.#writePage(page);
    world.#writeRecords();
    return world;
  }

  random() {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state / 2147483647;
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  word() {
    return `w${Math.floor(this.random() ** 3 * 20_000).toString(36)}`;
  }

  /** Each document's edition, by location. A new text always has a higher one. */
  versions() {
    const pages = this.#pages.map(({ edition }, page) => [this.site + (page || ''), edition]);
    const records = Array.from({ length: this.size / 4 }, (_, id) => [`${this.records}#${id}`, this.#recordEdition]);
    return new Map([...this.#files, ...pages, ...records]);
  }

  change() {
    for (const path of [...this.#files.keys()]) {
      const chance = this.random();
      if (chance < 0.2) this.#writeFile(path);
      else if (chance < 0.21) this.#replaceFile(path, chance < 0.205);
    }
    for (const page of this.#pages.keys()) if (this.random() < 0.2) this.#writePage(page);
    if (this.random() < 0.3) this.#writeRecords();
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  #text(edition, words) {
    return `edition ${edition} ${Array.from({ length: words }, () => this.word()).join(' ')}`;
  }

  #newPath() {
    const path = join(this.folder, `part ${Math.floor(this.random() * PARTS)}`, `${++this.#edition}.txt`);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  #writeFile(path) {
    this.#files.set(path, ++this.#edition);
    writeFileSync(path, this.#text(this.#edition, 1000));
  }

  #replaceFile(path, byMoving) {
    const next = this.#newPath();
    if (byMoving) {
      renameSync(path, next);
      this.#files.set(next, this.#files.get(path));
    } else {
      rmSync(path);
      this.#writeFile(next);
    }
    this.#files.delete(path);
    this.everRemoved.add(path);
  }

  #writePage(page) {
    const links = [2 * page + 1, 2 * page + 2].filter((other) => other < this.size / 4);
    const anchors = links.map((other) => `<a href="/${other}">page ${other}</a>`).join(' ');
    const edition = ++this.#edition;
    this.#pages[page] = { edition, html: `<title>Page ${page}</title><p>${this.#text(edition, 300)}</p>${anchors}` };
  }

  #writeRecords() {
    this.#recordEdition = ++this.#edition;
    const line = (_, id) => JSON.stringify({ id, text: this.#text(this.#recordEdition, 50) });
    writeFileSync(this.records, Array.from({ length: this.size / 4 }, line).join('\n'));
  }

  #serve(request, response) {
    this.onRequest?.();
    const page = this.#pages[Number(request.url.slice(1))];
    const etag = `"${page?.edition}"`;
    if (!page) response.writeHead(404).end();
    else if (request.headers['if-none-match'] === etag) response.writeHead(304).end();
    else response.writeHead(200, { 'content-type': 'text/html', etag }).end(page.html);
  }
}
