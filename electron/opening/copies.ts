// Another program can open a member of an archive or mailbox only as a file, so the app keeps copies until it quits.
import { rm } from 'node:fs/promises';
import { profileFile } from '../paths.ts';

export function copiesFolder(): string {
  return profileFile('opened');
}

export async function removeCopies(): Promise<void> {
  // Windows keeps a file that is still open; the next start takes it.
  await rm(copiesFolder(), { recursive: true, force: true }).catch(() => {});
}
