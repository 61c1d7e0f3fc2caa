// A signed-in site's cookies between runs, encrypted with a key that the system's keychain holds.
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { type Cookie, safeStorage } from 'electron';
import { profileFile } from '../paths.ts';

const FOLDER = 'sessions';

/** With no keychain, Linux would "encrypt" with a password that is printed in Chromium's source. */
export function hasKeychain(): boolean {
  if (!safeStorage.isEncryptionAvailable()) return false;
  return process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text';
}

export function storedSources(): number[] {
  const names = existsSync(profileFile(FOLDER)) ? readdirSync(profileFile(FOLDER)) : [];
  return names.filter((name) => /^\d+$/.test(name)).map(Number);
}

/** Does nothing without a keychain, so the session then lasts until the app quits. */
export async function storeCookies(source: number, cookies: Cookie[]): Promise<void> {
  if (!hasKeychain()) return;
  const { default: writeAtomically } = await import('write-file-atomic');
  await mkdir(profileFile(FOLDER), { recursive: true });
  await writeAtomically(fileOf(source), safeStorage.encryptString(JSON.stringify(cookies)), { mode: 0o600 });
}

/** Undefined when there are none, or the keychain is locked or has lost its key. */
export async function loadCookies(source: number): Promise<Cookie[] | undefined> {
  try {
    const encrypted = await readFile(fileOf(source));
    return JSON.parse(safeStorage.decryptString(encrypted));
  } catch {
    return undefined;
  }
}

export function dropCookies(source: number): Promise<void> {
  return rm(fileOf(source), { force: true });
}

function fileOf(source: number): string {
  return profileFile(FOLDER, String(source));
}
