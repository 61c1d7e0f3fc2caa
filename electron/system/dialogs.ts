// The system's own pickers and pop-up menus.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter, Menu } from 'electron';
import type { ExportRequest, FileKind, MenuEntry, SuggestedFolder } from '../../core/api/shell.ts';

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

export function showMenu(window: BrowserWindow, entries: MenuEntry[]): Promise<string | null> {
  return new Promise((resolve) => {
    const items = entries.map((entry) =>
      entry === 'separator'
        ? { type: 'separator' as const }
        : // A single & would mark the next letter as the item's key.
          { ...entry, label: entry.label.replaceAll('&', '&&'), click: () => resolve(entry.id) },
    );
    // macOS reports that the menu closed just before it reports the click.
    Menu.buildFromTemplate(items).popup({ window, callback: () => setTimeout(resolve, 100, null) });
  });
}
