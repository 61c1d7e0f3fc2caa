// A document's location is an absolute path, or a URL as the URL parser writes it.

export function isWebLocation(location: string): boolean {
  return location.startsWith('http://') || location.startsWith('https://');
}

/** As a person would write it. */
export function readableUrl(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** Two sources are the same if they differ only in this. */
export function withoutFinalSlash(location: string): string {
  return location.replace(/\/$/, '');
}
