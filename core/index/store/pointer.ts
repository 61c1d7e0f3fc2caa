import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DamagedStoreError, NewerStoreError } from '../errors.ts';

export const FORMAT_VERSION = 1;

const LMDB_MAGIC = 0xbeefc0de;
const SECOND_MAGIC_AT = 4096 + 24;

/** A small file beside the store that says which LMDB file is current. It is read before LMDB touches anything. */
export interface Pointer {
  format: number;
  generation: number;
  /** The LMDB file never shrinks, so a smaller one was cut short, and mapping it would kill the process. */
  bytes: number;
}

export function pointerPath(folder: string): string {
  return join(folder, 'store.json');
}

export function storePath(folder: string, generation: number): string {
  return join(folder, `index-${generation}.mdb`);
}

/** The LMDB files and their lock files, of any generation. */
export function storeFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /^index-\d+\.mdb(-lock)?$/.test(name))
    .map((name) => join(folder, name));
}

export function fileBytes(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** LMDB checks only the first of its two header pages, and then trusts whichever claims to be newer. */
export function hasGarbageHeader(path: string): boolean {
  if (fileBytes(path) === 0) return false;
  const magic = Buffer.alloc(4);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, magic, { position: SECOND_MAGIC_AT });
  closeSync(descriptor);
  return magic.readUInt32LE() !== LMDB_MAGIC;
}

/** Undefined where there is no store yet. */
export function readPointer(folder: string): Pointer | undefined {
  let pointer: Pointer;
  try {
    pointer = JSON.parse(readFileSync(pointerPath(folder), 'utf8'));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error instanceof SyntaxError ? new DamagedStoreError('store.json cannot be read') : error;
  }
  if (pointer?.format > FORMAT_VERSION) throw new NewerStoreError(pointer.format);
  if (pointer?.format !== FORMAT_VERSION || !(pointer.generation > 0 && pointer.bytes > 0)) {
    throw new DamagedStoreError('store.json cannot be read');
  }
  if (fileBytes(storePath(folder, pointer.generation)) >= pointer.bytes) return pointer;
  // A compaction may have replaced the file since the pointer was read.
  const { generation } = JSON.parse(readFileSync(pointerPath(folder), 'utf8'));
  if (generation !== pointer.generation) return readPointer(folder);
  throw new DamagedStoreError('its file is missing or cut short');
}
