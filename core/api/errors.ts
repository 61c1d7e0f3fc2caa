/** A failure that the user can act on. Its message is shown as it is, with no stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

export function notIndexed(location: string): never {
  throw new UserError(`${location} is not in the index.`);
}
