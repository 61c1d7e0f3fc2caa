/** Bytes of the WordDocument stream. */
export interface Range {
  start: number;
  end: number;
}

const PAGE_BYTES = 512;
const DELETED_PROPERTY = 0x0800;
/** By the top three bits of a property's code; 0 stands for a length in the operand's first byte. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];

function marksDeletion(properties: Buffer): boolean {
  for (let at = 0; at + 2 < properties.length; ) {
    const code = properties.readUInt16LE(at);
    if (code === DELETED_PROPERTY) return (properties[at + 2] & 1) === 1;
    at += 2 + (OPERAND_BYTES[code >> 13] || properties[at + 2] + 1);
  }
  return false;
}

/**
 * The text that a Word 97 file keeps only as a tracked deletion (MS-DOC 2.9.33).
 *
 *   index: (n + 1) x offset u32, n x page number u32
 *   page:  (runs + 1) x offset u32, runs x (where its properties are / 2) u8, ..., runs u8
 */
export function deletedRanges(stream: Buffer, index: Buffer): Range[] {
  const ranges: Range[] = [];
  const count = Math.floor((index.length - 4) / 8);
  let covered = 0;
  for (let entry = 0; entry < count; entry++) {
    const page = stream.subarray(index.readUInt32LE((count + 1 + entry) * 4) * PAGE_BYTES).subarray(0, PAGE_BYTES);
    const runs = page[PAGE_BYTES - 1] ?? 0;
    for (let run = 0; run < runs && runs * 5 + 4 < PAGE_BYTES; run++) {
      const at = page[(runs + 1) * 4 + run] * 2;
      if (at === 0 || !marksDeletion(page.subarray(at + 1, at + 1 + page[at]))) continue;
      const start = Math.max(covered, page.readUInt32LE(run * 4));
      covered = Math.max(start, page.readUInt32LE(run * 4 + 4));
      ranges.push({ start, end: covered });
    }
  }
  return ranges;
}
