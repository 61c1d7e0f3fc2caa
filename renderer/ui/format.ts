// Figures and dates as people read them. Intl's formatters are slow to make, so each is made once, when first used.
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

const numbers = once(() => new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 }));
const dates = once(() => new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' }));

export function formatNumber(value: number): string {
  return numbers().format(value);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return counted(Math.round(bytes), 'byte');
  let value = bytes / 1000;
  const units = ['kB', 'MB', 'GB', 'TB'];
  for (; value >= 999.5 && units.length > 1; units.shift()) value /= 1000;
  return `${formatNumber(value < 10 ? value : Math.round(value))} ${units[0]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < MINUTE) return counted(Math.max(1, Math.round(milliseconds / 1000)), 'second');
  if (milliseconds < HOUR) return counted(Math.round(milliseconds / MINUTE), 'minute');
  if (milliseconds < DAY) return counted(Math.round(milliseconds / HOUR), 'hour');
  return counted(Math.round(milliseconds / DAY), 'day');
}

/** Empty for an unknown date, and for one that no calendar holds. */
export function formatDate(time: number): string {
  return time && !Number.isNaN(new Date(time).getTime()) ? dates().format(time) : '';
}

/** How long ago within the last week, and the date before that. */
export function formatWhen(time: number, now = Date.now()): string {
  const age = now - time;
  if (Math.abs(age) < MINUTE) return 'just now';
  return age > 0 && age < 7 * DAY ? `${formatDuration(age)} ago` : formatDate(time);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
