// Documents, names and URLs are someone else's text: none of it may steer a terminal.

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what these find, and \p{Cc} is slow to load
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;
const BREAKS_AND_REORDERING = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: as above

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
