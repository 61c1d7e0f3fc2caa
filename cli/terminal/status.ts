import type { Problem } from '../../core/api/sources.ts';
import type { SourceStatus, Status } from '../../core/api/status.ts';
import { styled } from './output.ts';
import { progressFigures } from './progress.ts';
import { byteSize, counted, grouped, localTime, oneLine } from './text.ts';

const PROBLEMS_SHOWN = 5;

export function statusLines({ documents, bytesOnDisk, sources, paused, message }: Status): string[] {
  const lines = [
    `${counted(documents, 'document')} from ${counted(sources.length, 'source')}, ${byteSize(bytesOnDisk)}`,
  ];
  if (paused) lines.push('Indexing is paused. Carry on with: dowser resume');
  if (message) lines.push(oneLine(message));
  if (sources.length === 0) lines.push('Add a folder or site with: dowser add TARGET');
  return [...lines, ...sources.flatMap((source) => ['', ...sourceLines(source)])];
}

export function sourceLines(source: SourceStatus): string[] {
  const { id, kind, location, state, documents, updated, progress, message, problems, problemCount } = source;
  const facts = [kind, progress ? `${state} (${progressFigures(progress)})` : state, counted(documents, 'document')];
  if (updated) facts.push(`updated ${localTime(updated)}`);
  const details = [facts.join(', ')];
  if (message) details.push(oneLine(message));
  details.push(...ocrLines(source.waitingForOcr));
  const skipped = Object.entries(source.skipped).filter(([, count]) => count > 0);
  if (skipped.length > 0) {
    details.push(oneLine(`Left out: ${skipped.map(([rule, count]) => `${rule} (${grouped(count)})`).join(', ')}`));
  }
  if (problemCount > 0) {
    details.push(`${counted(problemCount, 'problem')}:`);
    details.push(...problems.slice(0, PROBLEMS_SHOWN).map((problem) => `  ${problemLine(problem)}`));
    if (problemCount > PROBLEMS_SHOWN) details.push(`  List them all with: dowser problems ${id}`);
  }
  return [`${String(id).padEnd(3)} ${styled('bold', location)}`, ...details.map((line) => `    ${line}`)];
}

export function ocrLines(waiting = 0): string[] {
  return waiting > 0 ? [`Waiting for OCR: ${counted(waiting, 'file')}. Read them now with: dowser update --ocr`] : [];
}

export function problemLine({ location, reason }: Problem): string {
  return oneLine(`${location}: ${reason}`);
}
