import { open, realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';

function extensions(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** Programs, installers and shortcuts. With Wine or Java installed, these run on any system. */
const EVERYWHERE = extensions(`
  appimage bash bat cmd com csh desktop exe jar jnlp ksh lnk msi ps1 pyc pyw pyz pyzw run scr sh url vbs zsh`);

/** Types that only one system runs: elsewhere a .js or .py file opens in an editor. */
const BY_SYSTEM: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: extensions('flatpakref flatpakrepo'),
  darwin: extensions(`
    action afploc app applescript command definition fileloc ftploc inetloc mobileconfig mpkg osax pkg prefpane py
    saver scpt scptd service terminal tool vncloc webloc workflow`),
  win32: extensions(`
    ade adp ahk appcontent-ms appinstaller application appref-ms appx appxbundle au3 bas chm cpl diagcab gadget hlp
    hta inf ins isp js jse library-ms mde msc msh msix msixbundle msp mst msu pif pl ps1xml ps2 psc1 py rb rbw rdp reg
    scf sct search-ms searchconnector-ms settingcontent-ms shb shs tcl theme themepack vb vbe vsto website ws wsb wsc
    wsf wsh xbap xll xnk`),
};

/** In hexadecimal: "#!", "MZ", ELF, and Mach-O in its 32-bit, 64-bit and universal forms. */
const PROGRAM_HEADER = /^(2321|4d5a|7f454c46|c[ef]faedfe|cafebabe)/;
const ANYONE_MAY_EXECUTE = 0o111;

export function hasRunnableName(name: string, platform = process.platform): boolean {
  // Windows disregards dots and spaces at the end of a name.
  const extension = /\.([^. ]+)[. ]*$/.exec(name)?.[1].toLowerCase() ?? '';
  return EVERYWHERE.includes(extension) || (BY_SYSTEM[platform]?.includes(extension) ?? false);
}

/** Whether asking the system to open this path might run it. */
export async function wouldRun(path: string): Promise<boolean> {
  const target = await realpath(path);
  const names = [basename(path), basename(target)];
  const stats = await stat(target);
  // Only macOS runs a folder, as it does Safari.app.
  if (stats.isDirectory()) return process.platform === 'darwin' && names.some((name) => hasRunnableName(name));
  if (!stats.isFile() || names.some((name) => hasRunnableName(name))) return true;
  if (!(stats.mode & ANYONE_MAY_EXECUTE)) return false;
  // On a FAT or NTFS drive every document is marked executable, so the mark alone proves nothing.
  return !names[1].includes('.') || PROGRAM_HEADER.test(await header(target));
}

async function header(path: string): Promise<string> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(4))).buffer.toString('hex');
  } finally {
    await file.close();
  }
}
