import { UserError } from '../api/errors.ts';

/** The store cannot be trusted. It can be set aside and built again from the sources. */
export class DamagedStoreError extends UserError {
  override name = 'DamagedStoreError';

  constructor(detail: string) {
    super(`The index is damaged: ${detail}.`);
  }
}

export class NewerStoreError extends UserError {
  override name = 'NewerStoreError';

  constructor(format: number) {
    super(`The index was written by a newer Dowser (format ${format}). Update Dowser to open it.`);
  }
}
