import { UserError } from '../../api/errors.ts';

export const REBUILT =
  'The index was damaged, so it was set aside and is rebuilt from your sources. Nothing else was lost.';

export function notIndexed(location: string): UserError {
  return new UserError(`${location} is not in the index.`);
}
