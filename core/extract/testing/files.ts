// Small writers of each container format, so that a test shows the file it is about.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync, gunzipSync } from 'node:zlib';
import CFB from 'cfb';
import tar from 'tar-stream';
import { extract } from '../extract.ts';

export function fixture(name) {
  const path = new URL(`../fixtures/${name}`, import.meta.url);
  return name === 'slides.ppt' ? gunzipSync(readFileSync(new URL(`${path}.gz`))) : readFileSync(path);
}

let folder = '';

/** Writes a file that lasts until `removeFiles`, and returns its path. */
export function onDisk(name, content) {
  folder ||= mkdtempSync(join(tmpdir(), 'dowser-extract-'));
  const path = join(mkdtempSync(join(folder, 'f')), name);
  writeFileSync(path, content);
  return path;
}

export function removeFiles() {
  if (folder) rmSync(folder, { recursive: true, force: true });
  folder = '';
}

/** Every document of an input, with its text as a string. */
export async function collect(input, options = {}) {
  const documents = [];
  for await (const document of extract(input, options)) {
    documents.push({
      ...document,
      text: typeof document.text === 'string' ? document.text : Buffer.from(document.text).toString(),
    });
  }
  return documents;
}

export function readAll(name, content, options = {}) {
  return collect({ name, bytes: Buffer.from(content) }, options);
}

export async function readOne(name, content, options = {}) {
  return (await readAll(name, content, options)).find((document) => document.member === undefined);
}

function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** `files` is an object, or a list of `[path, content, { flags, method }]`. */
export function zipOf(files) {
  const parts = [];
  const directory = [];
  const packed = new Map();
  let offset = 0;
  for (const [path, content, { flags = 0, method = 8 } = {}] of Array.isArray(files) ? files : Object.entries(files)) {
    if (!packed.has(content)) {
      const bytes = Buffer.from(content);
      packed.set(content, {
        size: bytes.length,
        crc: crc32(bytes),
        data: method === 8 ? deflateRawSync(bytes) : bytes,
      });
    }
    const { size, crc, data } = packed.get(content);
    const name = Buffer.from(path);
    const noon = [2, 12 << 11];
    const sixthOfMay2024 = [2, (44 << 9) | (5 << 5) | 6];
    const shared = fields(
      [2, 20],
      [2, flags],
      [2, method],
      noon,
      sixthOfMay2024,
      [4, crc],
      [4, data.length],
      [4, size],
      [2, name.length],
      [2, 0],
    );
    directory.push(Buffer.from('PK\x01\x02\x14\0'), shared, Buffer.alloc(10), fields([4, offset]), name);
    parts.push(Buffer.from('PK\x03\x04'), shared, name, data);
    offset += 30 + name.length + data.length;
  }
  const listing = Buffer.concat(directory);
  const count = [2, directory.length / 5];
  return Buffer.concat([
    ...parts,
    listing,
    Buffer.from('PK\x05\x06'),
    fields([4, 0], count, count, [4, listing.length], [4, offset], [2, 0]),
  ]);
}

export function tarOf(files) {
  const pack = tar.pack();
  for (const [name, content] of Object.entries(files)) {
    if (content.type) pack.entry({ name, ...content });
    else pack.entry({ name, mtime: new Date('2024-05-06') }, content);
  }
  pack.finalize();
  return buffer(pack);
}

/** A compound file of these streams, by path; with `base`, that file with these streams added or replaced. */
export function compoundOf(streams, base = undefined) {
  const file = base ? CFB.read(base, { type: 'buffer' }) : CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${path}`, content);
  return Buffer.from(CFB.write(file, { type: 'buffer' }));
}

export function streamOf(compound, name) {
  return Buffer.from(CFB.find(CFB.read(compound, { type: 'buffer' }), name).content);
}

/** An Outlook message's streams: a string for each property id. */
export function msgStreams(properties, folder = '') {
  const entries = Object.entries(properties).map(([id, value]) =>
    typeof value === 'string'
      ? [`${folder}__substg1.0_${id}001F`, Buffer.from(value, 'utf16le')]
      : [`${folder}__substg1.0_${id}0102`, value],
  );
  return { [`${folder}__properties_version1.0`]: Buffer.alloc(32), ...Object.fromEntries(entries) };
}

export function mailOf({ subject = 'Hello', body = 'Body', headers = '', attachments = {} }) {
  const head = `From: Sender <sender@example.org>\nTo: reader@example.org\nSubject: ${subject}\nDate: Mon, 6 May 2024 12:00:00 +0000\n${headers}`;
  const parts = Object.entries(attachments).map(
    ([name, content]) =>
      `--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\n` +
      `Content-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64')}\n`,
  );
  if (parts.length === 0) return `${head}\n${body}\n`;
  return `${head}Content-Type: multipart/mixed; boundary=b\n\n--b\n\n${body}\n${parts.join('')}--b--\n`;
}

export function mboxOf(messages) {
  return messages.map((message) => `From sender@example.org Mon May  6 12:00:00 2024\n${message}\n`).join('');
}
