import { lstatSync } from 'node:fs';
import type { Progress } from '../../api/sources.ts';
import { entryOf } from '../../folders/walk.ts';
import { ReadFailure } from '../pool/failure.ts';
import { type FileContext, onlyReadFailure } from './change-reader.ts';
import { eachAtOnce, Meter } from './meter.ts';
import { isUnchanged, readStamp } from './stamps.ts';
import { allNotes, notesOf, notesRow } from './tables.ts';

/** Reads again, with OCR, each file that was noted as needing it. */
export async function finishOcr(
  context: FileContext,
  languages: string[],
  report: (progress: Progress) => void,
): Promise<void> {
  const { intake, source, workers } = context;
  const paths = [...allNotes(intake.records, source.id)]
    .filter(({ notes }) => notes.needsOcr)
    .map(({ location }) => location);
  if (paths.length === 0) return;
  let meter: Meter | undefined;
  try {
    await eachAtOnce(paths, workers, async (path) => {
      const recognise = prepare(context, path, languages);
      if (!recognise) return;
      meter ??= new Meter({ count: paths.length, cost: paths.length, skipped: 0 }, report);
      meter.begin(path);
      meter.end(path, 1, await recognise());
    });
  } finally {
    meter?.close();
  }
}

/** Gives nothing for a file that has changed, is away or is in the cloud. The work says whether it had a problem. */
function prepare(
  { intake, source, rules }: FileContext,
  path: string,
  languages: string[],
): (() => Promise<boolean>) | undefined {
  const item = intake.records.item(path);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const entry = stats && entryOf(path, stats);
  if (!item || entry?.kind !== 'file' || !isUnchanged(readStamp(item), entry, source)) return undefined;

  return async () => {
    const ocr = { languages: ['eng', ...languages], pictures: source.options.ocrPictures === true };
    const job = {
      kind: 'file',
      path,
      modified: entry.modified,
      size: entry.size,
      changed: entry.changed,
      rules,
      ocr,
    } as const;
    const built = await intake.build(path, job, { lane: 'background', cost: entry.size }).catch(onlyReadFailure);
    const isCurrent = intake.records.item(path)?.id === item.id;
    if (built instanceof ReadFailure) {
      // The text that was read without OCR stays.
      const { skipped, problems = [] } = notesOf(intake.records, item) ?? {};
      if (isCurrent) intake.write([notesRow(item, { skipped, problems: [...problems, { reason: built.message }] })]);
      return true;
    }
    const { skipped, problems } = built.result;
    if (isCurrent && !built.result.swapped)
      built.keep(item.stamp, { rows: [notesRow(item, skipped || problems ? { skipped, problems } : undefined)] });
    else built.discard();
    return problems !== undefined;
  };
}
