import type { Stats } from 'node:fs';

const CLOUD_FOLDER =
  /[\\/](?:OneDrive|Dropbox|iCloud ?Drive|Google ?Drive|Nextcloud|ownCloud|Box)(?:[ -][^\\/]*)?[\\/]/i;
/** NTFS keeps a file up to about this size in its own record, where it takes no blocks either. */
const LARGEST_INLINE_FILE = 4096;

/**
 * Whether opening this file would download it: it has a size but takes no room. Some Linux file systems say that of
 * every file, so there, as for small files on Windows, it counts only inside a cloud service's folder.
 */
export function isPlaceholder(
  path: string,
  { size, blocks }: Pick<Stats, 'size' | 'blocks'>,
  platform = process.platform,
): boolean {
  if (blocks > 0 || size === 0) return false;
  return platform === 'darwin' || (platform === 'win32' && size > LARGEST_INLINE_FILE) || CLOUD_FOLDER.test(path);
}
