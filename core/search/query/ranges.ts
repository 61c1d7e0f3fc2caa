/** From `min` up to but not including `max`. */
export interface Range {
  min: number;
  max: number;
}

const SIZE_UNITS = 'bkmgt';

/** A size stands for itself and what rounds down to it: `2mb` is from 2 MB up to 3. */
function readSize(text: string, loosely: boolean): Range | undefined {
  const match = /^(\d+(?:[.,]\d{1,2})?|\d*\.\d+) ?(?:([kmgt])i?)?b?$/.exec(text);
  if (!match) return undefined;
  const unit = 1024 ** SIZE_UNITS.indexOf(match[2] ?? 'b');
  const min = Math.round(Number(match[1].replace(',', '.')) * unit);
  return { min, max: min + (loosely ? unit : 1) };
}

function day(now: Date, offset: number): number {
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset).getTime();
}

function ago(now: Date, count: number, unit: string): number {
  const then = new Date(now);
  if (unit === 'h') then.setHours(now.getHours() - count);
  else if (unit === 'd' || unit === 'w') then.setDate(now.getDate() - count * (unit === 'w' ? 7 : 1));
  else then.setMonth(now.getMonth() - count * (unit === 'y' ? 12 : 1));
  return then.getTime();
}

/** A year, month or day in local time, or the time since a moment such as `7d`. */
export function readPeriod(text: string, now: Date): Range | undefined {
  if (text === 'today') return { min: day(now, 0), max: day(now, 1) };
  if (text === 'yesterday') return { min: day(now, -1), max: day(now, 0) };
  const relative = /^(\d{1,5})([hdwmy])$/.exec(text);
  if (relative) return { min: ago(now, Number(relative[1]), relative[2]), max: Infinity };
  if (/^\d{4}-\d\d-\d\dt\d\d:\d\d/.test(text)) {
    const moment = Date.parse(text.toUpperCase());
    return Number.isNaN(moment) || !readPeriod(text.slice(0, 10), now)
      ? undefined
      : { min: moment, max: moment + 1000 };
  }
  const match = /^([1-9]\d{3})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(text) ?? /^([12]\d{3})(\d\d)(\d\d)$/.exec(text);
  if (!match) return undefined;
  const [year, month, date] = [Number(match[1]), Number(match[2] ?? 1) - 1, Number(match[3] ?? 1)];
  const start = new Date(year, month, date);
  if (start.getMonth() !== month || start.getDate() !== date) return undefined;
  const end = match[3] ? new Date(year, month, date + 1) : match[2] ? new Date(year, month + 1) : new Date(year + 1, 0);
  return { min: start.getTime(), max: end.getTime() };
}

/** Reads `A`, `>A`, `>=A`, `<A`, `<=A`, `A..B`, `A..` and `..B`. */
function readRange(text: string, read: (value: string, alone: boolean) => Range | undefined): Range | undefined {
  const ends = text.split('..');
  if (ends.length === 2 && text !== '..') {
    const min = ends[0] ? read(ends[0], false)?.min : -Infinity;
    const last = ends[1] ? read(ends[1], false) : { min: Infinity, max: Infinity };
    const max = last?.max === Infinity ? last.min : last?.max;
    return min === undefined || max === undefined || min >= max ? undefined : { min, max };
  }
  const [, sign, rest] = /^([<>]?=?) ?(.*)$/s.exec(text) as RegExpExecArray;
  const value = read(rest, sign === '' || sign === '=');
  if (!value) return undefined;
  // A moment such as `7d` has no end, so it is compared by its start.
  const end = value.max === Infinity ? value.min : value.max;
  if (sign.startsWith('>')) return { min: sign === '>' ? end : value.min, max: Infinity };
  if (sign.startsWith('<')) return { min: -Infinity, max: sign === '<' ? value.min : end };
  return value;
}

export function readSizeRange(text: string): Range | undefined {
  return readRange(text, readSize);
}

export function readDateRange(text: string, now: Date): Range | undefined {
  // Less than an age is later than a moment, and a range of ages may be given from either end.
  const ages = /^(\d+[hdwmy])\.\.(\d+[hdwmy])$/.exec(text);
  const read = (value: string): Range | undefined => readPeriod(value, now);
  if (ages) return readRange(text, read) ?? readRange(`${ages[2]}..${ages[1]}`, read);
  const byMoment = text.replace(/^[<>](?==? ?\d+[hdwmy]$)/, (sign) => (sign === '<' ? '>' : '<'));
  return readRange(byMoment, read);
}
