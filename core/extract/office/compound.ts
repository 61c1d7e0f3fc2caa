import { damaged } from '../problems.ts';

/** Offsets in the header, and in each entry of the directory (MS-CFB 2.2, 2.6). */
const Header = { sectorShift: 30, directory: 48, miniTable: 60, moreTables: 68, tables: 76, end: 512 } as const;
const Entry = { nameBytes: 64, type: 66, left: 68, right: 72, child: 76, start: 116, size: 120, end: 128 } as const;
const STREAM = 2;
const MINI_SECTOR_BYTES = 64;
/** Streams below this size are kept in small sectors, inside one stream of the root's. */
const MINI_STREAM_LIMIT = 4096;

/** Sectors of one size, and the table that gives the one after each. */
class Sectors {
  constructor(
    private readonly bytes: Buffer,
    private readonly size: number,
    private readonly table: Buffer,
  ) {}

  chain(first: number, length = Infinity): Buffer {
    const parts: Buffer[] = [];
    for (let at = first; at >= 0 && parts.length * this.size < length; at = this.table.readInt32LE(at * 4)) {
      // A chain longer than the file is a loop.
      if (Math.max(at, parts.length) * this.size >= this.bytes.length) throw damaged();
      parts.push(this.bytes.subarray(at * this.size, (at + 1) * this.size));
    }
    return Buffer.concat(parts).subarray(0, length);
  }
}

function openSectors(bytes: Buffer): Sectors {
  const size = bytes[Header.sectorShift] === 12 ? 4096 : 512;
  const body = bytes.subarray(size);
  const sector = (index: number): Buffer => body.subarray(index * size, (index + 1) * size);
  const table: Buffer[] = [];
  const isComplete = (): boolean => (table.length * size * size) / 4 >= body.length;
  // The header lists the table's first sectors; each further list ends with the place of the next.
  let list = bytes.subarray(Header.tables, Header.end);
  for (let next = bytes.readInt32LE(Header.moreTables); ; next = sector(next).readInt32LE(size - 4)) {
    for (let at = 0; at < list.length && !isComplete(); at += 4) table.push(sector(list.readUInt32LE(at)));
    if (next < 0 || isComplete()) break;
    list = sector(next).subarray(0, size - 4);
  }
  return new Sectors(body, size, Buffer.concat(table));
}

/** What all the folders of one file share. */
interface File {
  directory: Buffer;
  read(entry: Buffer): Buffer;
  /** Entries that a folder has claimed. None is in two, so a damaged tree cannot loop. */
  seen: Set<number>;
}

/**
 * A folder of a compound file, the container of Office 97-2003 documents and Outlook messages.
 * The libraries for this format follow a damaged file's loops until memory runs out.
 */
export class Compound {
  readonly #file: File;
  readonly #entries = new Map<string, Buffer>();

  private constructor(file: File, parent: Buffer) {
    this.#file = file;
    for (const pending = [parent.readInt32LE(Entry.child)]; pending.length > 0; ) {
      const index = pending.pop() as number;
      if (index <= 0 || file.seen.has(index)) continue;
      file.seen.add(index);
      const entry = file.directory.subarray(index * Entry.end, (index + 1) * Entry.end);
      this.#entries.set(entry.toString('utf16le', 0, entry[Entry.nameBytes] - 2).toLowerCase(), entry);
      pending.push(entry.readInt32LE(Entry.left), entry.readInt32LE(Entry.right));
    }
  }

  static open(bytes: Buffer): Compound {
    const sectors = openSectors(bytes);
    const directory = sectors.chain(bytes.readInt32LE(Header.directory));
    const mini = new Sectors(
      sectors.chain(directory.readInt32LE(Entry.start), directory.readUInt32LE(Entry.size)),
      MINI_SECTOR_BYTES,
      sectors.chain(bytes.readInt32LE(Header.miniTable)),
    );
    let total = 0;
    const read = (entry: Buffer): Buffer => {
      const size = entry.readUInt32LE(Entry.size);
      // Streams do not share sectors, and no reader asks for one more than twice.
      total += size;
      if (total > 3 * bytes.length) throw damaged();
      return (size < MINI_STREAM_LIMIT ? mini : sectors).chain(entry.readInt32LE(Entry.start), size);
    };
    return new Compound({ directory, read, seen: new Set() }, directory);
  }

  has(name: string): boolean {
    return this.#entries.has(name.toLowerCase());
  }

  stream(name: string): Buffer | undefined {
    const entry = this.#entries.get(name.toLowerCase());
    return entry?.[Entry.type] === STREAM ? this.#file.read(entry) : undefined;
  }

  /** In order of name. Ask for a folder only once. */
  folders(prefix: string): Compound[] {
    return [...this.#entries]
      .filter(([name, entry]) => entry[Entry.type] !== STREAM && name.startsWith(prefix.toLowerCase()))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, entry]) => new Compound(this.#file, entry));
  }
}
