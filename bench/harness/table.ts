import type { Row, Target } from './suite.ts';

const HEADER = ['Work', 'Dowser', 'Peer', 'Ratio', 'Must reach', 'Aim', 'Note'];

/** How many times better than its peer Dowser did; below 1 where it lost. */
export function lead({ dowser, peer, higherIsBetter }: Row): number {
  const theirs = peer?.value ?? Number.NaN;
  return higherIsBetter ? dowser / theirs : theirs / dowser;
}

function judge(row: Row, target: Target): { label: string; met: boolean } {
  const theirs = row.peer?.value ?? Number.NaN;
  if ('lead' in target) return { label: `${target.lead}x`, met: lead(row) >= target.lead };
  if ('within' in target) return { label: `within ${target.within}x`, met: row.dowser <= theirs * target.within };
  if ('extra' in target) return { label: `+${target.extra} ${row.unit}`, met: row.dowser <= theirs + target.extra };
  if ('atMost' in target) return { label: `≤ ${target.atMost} ${row.unit}`, met: row.dowser <= target.atMost };
  return { label: `≥ ${target.atLeast} ${row.unit}`, met: row.dowser >= target.atLeast };
}

export function fallsShort(row: Row): boolean {
  return row.must !== undefined && !judge(row, row.must).met;
}

export function figure(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

function ratio(row: Row): string {
  if (!row.peer) return '';
  const target = row.must ?? row.aim;
  if (target && 'within' in target) return `${figure(row.dowser / row.peer.value)}x the peer's`;
  if (target && 'extra' in target) return `${figure(row.dowser - row.peer.value)} ${row.unit} more`;
  return `${figure(lead(row))}x`;
}

function verdict(row: Row, target?: Target): string {
  if (!target) return '';
  const { label, met } = judge(row, target);
  return `${label.trim()} ${met ? '✓' : '✗'}`;
}

export function cells(row: Row): string[] {
  const { work, dowser, unit, peer, must, aim, note = '' } = row;
  const theirs = peer ? `${peer.name} ${figure(peer.value)} ${unit}` : '';
  return [work, `${figure(dowser)} ${unit}`, theirs, ratio(row), verdict(row, must), verdict(row, aim), note];
}

/** Markdown, aligned so that it reads in a terminal too. */
export function table(rows: Row[]): string {
  const body = rows.map(cells);
  const widths = HEADER.map((title, column) =>
    title === 'Note' ? title.length : Math.max(title.length, ...body.map((line) => line[column].length)),
  );
  return [HEADER, widths.map((width) => '-'.repeat(width)), ...body]
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}
