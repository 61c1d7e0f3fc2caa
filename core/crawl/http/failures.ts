// Why a request failed, in plain words.
import { STATUS_CODES } from 'node:http';

/**
 * `unreachable` is about the host and `unreadable` about one reply; both may pass. `refused` is the crawler's own
 * rule, with one of the SKIPPED reasons as its message.
 */
export type FailureKind = 'unreachable' | 'unreadable' | 'refused';

export class FetchFailure extends Error {
  override name = 'FetchFailure';
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

const CAUSES: [code: RegExp, kind: FailureKind, reason: string][] = [
  [/ENOTFOUND|ENODATA|EAI_/, 'unreachable', 'The name of the server was not found.'],
  [/ECONNREFUSED/, 'unreachable', 'The server refused the connection.'],
  [/UNREACH|ENETDOWN|EHOSTDOWN|EADDRNOTAVAIL/, 'unreachable', 'The network is unreachable.'],
  [/CONNECT_TIMEOUT|HEADERS_TIMEOUT|ETIMEDOUT/, 'unreachable', 'The server did not answer in time.'],
  [/BODY_TIMEOUT/, 'unreadable', 'The server stopped in the middle of its reply.'],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET|LENGTH_MISMATCH/, 'unreachable', 'The server closed the connection.'],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/,
    'unreachable',
    'The certificate of the server is not trusted by this computer.',
  ],
  [/SSL|TLS|EPROTO/, 'unreachable', 'A secure connection could not be made.'],
  [/^Z_|BROTLI|ERR__ERROR_FORMAT/, 'unreadable', 'The compressed reply is damaged.'],
  [/HPE_|HEADERS_OVERFLOW/, 'unreadable', 'The reply is not valid HTTP.'],
];

export function asFailure(error: unknown): FetchFailure {
  if (error instanceof FetchFailure) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = CAUSES.find(([pattern]) => pattern.test(code ?? ''));
  return cause
    ? new FetchFailure(cause[1], cause[2])
    : new FetchFailure('unreachable', `The request failed: ${message}`);
}

export function ignoreFetchFailure(error: unknown): undefined {
  if (!(error instanceof FetchFailure)) throw error;
}

export function describeStatus(status: number): string {
  return `The server answered ${status}${STATUS_CODES[status] ? ` (${STATUS_CODES[status]})` : ''}.`;
}
