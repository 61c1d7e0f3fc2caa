import { statSync } from 'node:fs';
import { UserError } from '../../api/errors.ts';
import type { Settings } from '../../api/requests.ts';
import type { Data } from '../data/data.ts';
import { checkIndexFolder } from './store-folder.ts';

/** Throws if any change cannot be made, before one is. */
export function checkSettings(data: Data, changes: Partial<Settings>, reserveBytes: number): Partial<Settings> {
  const checked: Partial<Settings> = Object.fromEntries(
    Object.entries(changes).filter(([, value]) => value !== undefined),
  );
  const known = data.settings.read().ocrLanguages;
  for (const path of checked.ocrLanguages?.filter((each) => !known.includes(each)) ?? []) {
    if (!/\.traineddata(?:\.gz)?$/i.test(path) || !statSync(path, { throwIfNoEntry: false })?.isFile()) {
      throw new UserError(`${path} is not a Tesseract language. Choose a file that ends in .traineddata.`);
    }
  }
  if (checked.indexFolder !== undefined)
    checked.indexFolder = checkIndexFolder(data, checked.indexFolder, reserveBytes);
  return checked;
}
