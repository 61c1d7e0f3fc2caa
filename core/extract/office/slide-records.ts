import { damaged, locked } from '../problems.ts';
import type { Compound } from './compound.ts';

/** `version:4 instance:12, type u16, size u32, body`; version 15 marks a body of further records (MS-PPT 2.3.1). */
export interface SlideRecord {
  type: number;
  instance: number;
  isContainer: boolean;
  body: Buffer;
}

const HEADER_BYTES = 8;
const USER_EDIT = 0x0ff5;
const ENCRYPTED_TOKEN = 0xf3d1c4df;

function recordAt(bytes: Buffer, at: number): SlideRecord {
  const start = at + HEADER_BYTES;
  return {
    type: bytes.readUInt16LE(at + 2),
    instance: bytes.readUInt16LE(at) >> 4,
    isContainer: (bytes[at] & 0xf) === 0xf,
    body: bytes.subarray(start, start + bytes.readUInt32LE(at + 4)),
  };
}

export function childrenOf(parent: SlideRecord | undefined): SlideRecord[] {
  const children: SlideRecord[] = [];
  for (let at = 0; parent && at + HEADER_BYTES <= parent.body.length; ) {
    const child = recordAt(parent.body, at);
    children.push(child);
    at += HEADER_BYTES + child.body.length;
  }
  return children;
}

/**
 * Saving appends to the stream, so it may hold old and deleted slides. The chain of edits, newest first, says where
 * the current version of each object is.
 */
export function currentObjects(file: Compound): { document: SlideRecord; objects: Map<number, SlideRecord> } {
  const stream = file.stream('PowerPoint Document') as Buffer;
  const user = file.stream('Current User');
  if (!user) throw damaged();
  if (user.readUInt32LE(12) === ENCRYPTED_TOKEN || file.has('EncryptedSummary')) throw locked();
  const objects = new Map<number, SlideRecord>();
  let documentId: number | undefined;
  for (let at = user.readUInt32LE(16), newer = Infinity; at > 0 && at < newer; ) {
    const { type, body: edit } = recordAt(stream, at);
    if (type !== USER_EDIT) throw damaged();
    documentId ??= edit.readUInt32LE(16);
    // Runs of `first id:20 count:12`, each followed by that many offsets.
    const directory = recordAt(stream, edit.readUInt32LE(12)).body;
    for (let entry = 0; entry < directory.length; ) {
      const run = directory.readUInt32LE(entry);
      for (let index = 0; index < run >>> 20; index++) {
        const id = (run & 0xfffff) + index;
        if (!objects.has(id)) objects.set(id, recordAt(stream, directory.readUInt32LE(entry + 4 + index * 4)));
      }
      entry += 4 + (run >>> 20) * 4;
    }
    newer = at;
    at = edit.readUInt32LE(8);
  }
  const document = objects.get(documentId ?? -1);
  if (!document) throw damaged();
  return { document, objects };
}
