// Files that the engine's process writes for the app, so that their bytes never cross the main process.
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import filenamify from 'filenamify';
import type { ExportRequest } from '../../core/api/shell.ts';
import type { Engine } from '../../core/engine/engine.ts';
import { exportText } from '../../core/engine/export/export.ts';
import { replaceFile } from '../../core/engine/export/replace-file.ts';

/** An edit to a copy would be lost with it, so the program that opens it should refuse to save there. */
const READ_ONLY = 0o400;
/** In characters, of which each may take three of a name's 255 bytes. */
const MAX_NAME_LENGTH = 80;

export async function writeCopy({ name, bytes }: { name: string; bytes: Uint8Array }, parent: string): Promise<string> {
  await mkdir(parent, { recursive: true });
  const safeName = filenamify(name, { replacement: '_', maxLength: MAX_NAME_LENGTH });
  const path = join(await mkdtemp(join(parent, 'copy-')), safeName);
  await writeFile(path, bytes, { mode: process.platform === 'win32' ? undefined : READ_ONLY });
  // Marks it as coming from the internet, as mail programs do, so that Office opens it protected.
  if (process.platform === 'win32') await writeFile(`${path}:Zone.Identifier`, '[ZoneTransfer]\r\nZoneId=3\r\n');
  return path;
}

export function writeExport(engine: Engine, request: ExportRequest, path: string): Promise<void> {
  return replaceFile(path, (file) => pipeline(exportText(engine, request), file), 0o600);
}
