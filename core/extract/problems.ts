import { UserError } from '../api/errors.ts';
import { formatSize, LIMITS } from './limits.ts';

export const DAMAGED = 'It is damaged, or is not the kind of file that its name says.';

export function damaged(): UserError {
  return new UserError(DAMAGED);
}

export function tooMuchText(): UserError {
  return new UserError(`It holds more text than the limit of ${formatSize(LIMITS.textBytes)}.`);
}

export function tooDeep(): UserError {
  return new UserError(`Its markup is nested more than ${LIMITS.markupDepth} levels deep.`);
}

export function locked(): UserError {
  return new UserError('It is locked with a password.');
}

export function tooLarge(limit: number): UserError {
  return new UserError(`It is larger than the limit of ${formatSize(limit)} for its kind.`);
}

const SYSTEM_PROBLEMS = new Map([
  ['EACCES', 'Permission to read it was denied.'],
  ['EPERM', 'Permission to read it was denied.'],
  ['ENOENT', 'It no longer exists.'],
  ['EBUSY', 'Another program is using it.'],
]);

/** Puts whatever a reader threw into words for the list of unreadable files. */
export function describeProblem(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (syscall) return SYSTEM_PROBLEMS.get(code ?? '') ?? `The system could not read it (${code}).`;
  return error instanceof RangeError && error.message.includes('string length') ? tooMuchText().message : DAMAGED;
}
