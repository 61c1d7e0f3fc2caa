// Documents, names and URLs are someone else's text: none of it may steer a terminal.

const CONTROLS = /[^\P{Cc}\n\t]/gu;
const BREAKS_AND_REORDERING = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Keeps lines and tabs. A page break becomes a line end. */
export function printable(text: string): string {
  return text.replace(/\r\n?|\f/g, '\n').replace(CONTROLS, ' ');
}

/** Keeps the length, so that marks still fit. */
export function oneLine(text: string): string {
  return text.replace(BREAKS_AND_REORDERING, ' ');
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

// `toLocaleString` would add the loading of ICU's formats, some 20 ms, to every command.
export function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T', ' ');
}

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function byteSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}
