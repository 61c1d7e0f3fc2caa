import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PAGE = { bytes: 4096, flagsAt: 18, bodyAt: 24, leaf: 2 };

/** Each leaf of the store keeps its header, and its entries point past the end of the file. */
export function spoilLeaves(data: string) {
  const index = join(data, 'index');
  const [name] = readdirSync(index).filter((file) => file.endsWith('.mdb'));
  const bytes = readFileSync(join(index, name));
  for (let at = 0; at < bytes.length; at += PAGE.bytes) {
    if (bytes[at + PAGE.flagsAt] === PAGE.leaf) bytes.fill(0xf0, at + PAGE.bodyAt, at + PAGE.bytes);
  }
  writeFileSync(join(index, name), bytes);
}
