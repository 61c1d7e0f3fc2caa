import { UserError } from '../../api/errors.ts';

/** One job failed, hung or crashed its worker. The message says why, in plain words. */
export class ReadFailure extends UserError {}
