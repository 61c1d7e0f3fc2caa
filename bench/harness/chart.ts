import type { Row } from './suite.ts';
import { fallsShort, figure, lead } from './table.ts';

const WIDTH = 760;
const ROW_HEIGHT = 24;
const MARGIN = 16;
/** Where the bars start, at a ratio of 1, and how far each doubling takes them. */
const AXIS = 380;
const DOUBLING = 52;
const TICKS = [1, 2, 4, 8, 16, 32, 64];
const COLOURS = { met: '#2f7d6b', short: '#c2571a', ink: '#22272b', grid: '#d9dde0' };

function across(ratio: number): number {
  return Math.round(AXIS + Math.log2(ratio) * DOUBLING);
}

function text(x: number, y: number, anchor: string, content: string): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escaped}</text>`;
}

function bar(row: Row, target: number, top: number): string {
  const end = across(lead(row));
  const colour = fallsShort(row) ? COLOURS.short : COLOURS.met;
  return [
    text(AXIS - 10, top + 16, 'end', `${row.work} · ${row.peer?.name}`),
    `<rect x="${Math.min(AXIS, end)}" y="${top + 4}" width="${Math.abs(end - AXIS)}" height="16" fill="${colour}"/>`,
    `<rect x="${across(target) - 1}" y="${top + 2}" width="2" height="20"/>`,
    text(Math.max(end, across(target)) + 6, top + 16, 'start', `${figure(lead(row))}x`),
  ].join('');
}

/** An SVG of the speeds that must lead a peer's: a bar for the ratio, and a mark at what it must reach. */
export function chart(rows: Row[]): string {
  const races = rows
    .filter(({ unit }) => unit !== '%')
    .flatMap((row) => (row.must && 'lead' in row.must ? [{ row, target: row.must.lead }] : []));
  const bottom = MARGIN + races.length * ROW_HEIGHT;
  const height = bottom + 2 * ROW_HEIGHT + MARGIN / 2;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="${COLOURS.ink}">`,
    '<title>How many times as fast as each peer Dowser is</title>',
    `<rect width="${WIDTH}" height="${height}" fill="white"/>`,
    ...TICKS.map(
      (tick) =>
        `<path d="M${across(tick)} ${MARGIN}V${bottom}" stroke="${COLOURS.grid}"/>${text(across(tick), bottom + 16, 'middle', `${tick}x`)}`,
    ),
    ...races.map(({ row, target }, at) => bar(row, target, MARGIN + at * ROW_HEIGHT)),
    text(across(8), bottom + 40, 'middle', 'Times as fast as the peer. A black mark is the target.'),
    '</svg>\n',
  ].join('\n');
}
