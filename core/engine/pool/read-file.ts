// Turns a file into documents, inside a worker.
import { basename } from 'node:path';
import type { Content } from '../../api/content.ts';
import { MEMBER_SEPARATOR } from '../../api/documents.ts';
import { UserError } from '../../api/errors.ts';
import type { Extracted, extract } from '../../extract/extract.ts';
import { readRecords } from '../../extract/records.ts';
import { SMALL_FILE_BYTES } from '../../extract/source.ts';
import { Gate } from '../../folders/gate.ts';
import { isPrivateKey, RULES } from '../../folders/rules.ts';
import { changedAt } from '../../folders/walk.ts';
import type { IndexDocument } from '../../index/types.ts';
import { type Bench, type FileJob, type FileNotes, type NameJob, type RecordsJob, TALLY } from './jobs.ts';

const MOST_PROBLEMS_A_FILE = 1000;
/** A worker reads one file at a time, and is done with each text once it is added. */
const readBuffer = Buffer.allocUnsafeSlow(SMALL_FILE_BYTES);

function noteProblem(notes: FileNotes, reason: string, member?: string): void {
  notes.problems ??= [];
  if (notes.problems.length < MOST_PROBLEMS_A_FILE) notes.problems.push({ member, reason });
  else notes.problems[MOST_PROBLEMS_A_FILE] = { reason: 'More parts of it could not be read than are listed here.' };
}

function noteSkip(notes: FileNotes, rule: string): void {
  notes.skipped ??= {};
  notes.skipped[rule] = (notes.skipped[rule] ?? 0) + 1;
}

/** A text that the index refuses is still found by its name. */
function addOrName(document: IndexDocument, bench: Bench, notes: FileNotes, member?: string): void {
  try {
    bench.add(document);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    noteProblem(notes, error.message, member);
    bench.add({ ...document, text: '', headings: undefined });
  }
}

/** Every field is named, so that all documents have one shape, which V8 need not compile the builder anew for. */
function documentOf(
  job: FileJob,
  extracted: Extracted,
): IndexDocument & Record<Exclude<keyof Content, 'date'>, unknown> {
  const { member, date, type, text, title, author, unit, sectionNames, headings, summary, size } = extracted;
  const datesItself = member !== undefined || type === 'mail';
  const location = member === undefined ? job.path : job.path + MEMBER_SEPARATOR + member;
  const modified = (datesItself && date) || job.modified;
  return {
    location,
    name: basename(location),
    modified,
    type,
    text,
    title,
    author,
    unit,
    sectionNames,
    headings,
    summary,
    size,
  };
}

export async function addFile(job: FileJob, bench: Bench, read: typeof extract): Promise<FileNotes> {
  const notes: FileNotes = {};
  let gate: Gate | undefined;
  const admit = (member: string): boolean => {
    gate ??= new Gate(job.rules);
    notes.gated = true;
    const rule = gate.ruleForMember(job.path, member);
    if (rule) noteSkip(notes, rule);
    return !rule;
  };
  const input = { name: basename(job.path), path: job.path };
  for await (const extracted of read(input, { admit, ocr: job.ocr, heartbeat: bench.heartbeat, readBuffer })) {
    const document = documentOf(job, extracted);
    if (isPrivateKey(document.text)) {
      gate ??= new Gate(job.rules);
      notes.gated = true;
      if (!gate.lifts(document.location)) {
        noteSkip(notes, RULES.keys);
        document.text = '';
      }
    }
    if (extracted.problem) noteProblem(notes, extracted.problem, extracted.member);
    if (extracted.needsOcr && !job.ocr) notes.needsOcr = true;
    addOrName(document, bench, notes, extracted.member);
  }
  if (changedAt(job.path) !== job.changed) notes.swapped = true;
  return notes;
}

export function addName({ path, type, modified, size }: NameJob, bench: Bench): FileNotes {
  bench.add({ location: path, name: basename(path), type, text: '', modified, size });
  return {};
}

export function addRecords({ path, modified, range, tally }: RecordsJob, bench: Bench): FileNotes {
  const notes: FileNotes = {};
  // A worker that died may have counted some already.
  tally.fill(0);
  for (const record of readRecords(path, range)) {
    if (record.problem !== undefined) {
      noteProblem(notes, record.problem);
      bench.heartbeat();
      continue;
    }
    const { id, url, type, title, author, text, size, date } = record;
    tally[TALLY.records]++;
    tally[TALLY.characters] += size;
    const location = url || `${path}#${id}`;
    addOrName({ location, name: '', id, type, title, author, text, size, modified: date ?? modified }, bench, notes);
  }
  return notes;
}
