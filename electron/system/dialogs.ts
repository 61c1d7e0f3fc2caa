// The system's own pickers.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';
import type { ExportRequest, FileKind, SuggestedFolder } from '../../core/api/shell.ts';

const ANY_FILE = { name: 'All files', extensions: ['*'] };
const FILTERS: Record<FileKind, FileFilter[]> = {
  any: [],
  records: [{ name: 'JSON Lines', extensions: ['jsonl', 'ndjson', 'json'] }, ANY_FILE],
  links: [{ name: 'Bookmarks or a list of addresses', extensions: ['html', 'htm', 'txt'] }, ANY_FILE],
  'ocr-language': [{ name: 'Tesseract languages', extensions: ['traineddata', 'gz'] }],
};

export async function pickFolders(window: BrowserWindow): Promise<string[]> {
  return (await dialog.showOpenDialog(window, { properties: ['openDirectory', 'multiSelections'] })).filePaths;
}

export async function pickFiles(window: BrowserWindow, kind: FileKind): Promise<string[]> {
  return (await dialog.showOpenDialog(window, { properties: ['openFile', 'multiSelections'], filters: FILTERS[kind] }))
    .filePaths;
}

export async function pickExportFile(window: BrowserWindow, request: ExportRequest): Promise<string | null> {
  const name = `dowser-${request.what}.${request.what === 'results' ? request.format : 'jsonl'}`;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(app.getPath('downloads'), name),
    // Linux does not ask before replacing a file unless told to.
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return canceled ? null : filePath;
}

export function suggestedFolders(): SuggestedFolder[] {
  const folders: SuggestedFolder[] = [
    { name: 'Documents', path: app.getPath('documents') },
    { name: 'Desktop', path: app.getPath('desktop') },
    { name: 'Downloads', path: app.getPath('downloads') },
  ];
  // Linux answers with the home folder for one that the user has done away with.
  return folders.filter(({ path }) => join(path, '.') !== app.getPath('home') && existsSync(path));
}
