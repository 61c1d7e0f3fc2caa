// Checks an address before it becomes a source.
import { UserError } from '../api/errors.ts';
import { Client, type ClientOptions, redirectOf } from './http/client.ts';
import { describeStatus, FetchFailure } from './http/failures.ts';
import { isBusy } from './http/pace.ts';
import { ENDLESS_REDIRECTS } from './pass/messages.ts';
import { SKIPPED } from './rules/reasons.ts';
import { normalizeUrl } from './urls.ts';

const REDIRECTS = 10;
const SILENCE_MS = 15_000;

/** The URLs that an address could mean, the likelier first. */
export function spellings(target: string): string[] {
  const address = target.trim();
  if (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(address) && !/^https?:/i.test(address)) {
    throw new UserError(`Only http and https addresses can be crawled, and ${address} is neither.`);
  }
  if (/^(?:https?:\/\/)?[^/?#]*@/i.test(address)) {
    throw new UserError('Leave the name and password out of the address, and sign in to the site from the app.');
  }
  const written = /^https?:/i.test(address) ? [address] : [`https://${address}`, `http://${address}`];
  const urls = written.flatMap((url) => normalizeUrl(url) ?? []);
  if (urls.length === 0)
    throw new UserError(`${address} is not a web address. Write it like https://example.org/docs/.`);
  return urls;
}

/** Throws if nothing is there. A site that wants a sign-in or forbids crawling is there, and its crawl says so. */
async function probe(client: Client, url: string): Promise<void> {
  const answer = await client.follow(url, true, { maxBytes: () => 0 }, REDIRECTS).catch((error) => {
    if (error instanceof FetchFailure && error.message === SKIPPED.robots) return undefined;
    throw error;
  });
  if (!answer || answer.status < 300 || answer.status === 401 || answer.status === 403 || isBusy(answer.status)) return;
  const loops = redirectOf(answer, answer.url) !== undefined;
  throw new FetchFailure('unreadable', loops ? ENDLESS_REDIRECTS : describeStatus(answer.status));
}

/** Gives the location to store, with its scheme, and whether it is on the user's own network. */
export async function checkSeed(
  target: string,
  options: ClientOptions = {},
): Promise<{ location: string; intranet: boolean }> {
  const urls = spellings(target);
  const client = new Client({ silenceMs: SILENCE_MS, ...options });
  client.routes.name(urls[0]);
  const failures: FetchFailure[] = [];
  try {
    for (const location of urls) {
      try {
        await probe(client, location);
        return { location, intranet: (await client.kindOf(location, true)) !== 'public' };
      } catch (error) {
        if (!(error instanceof FetchFailure)) throw error;
        failures.push(error);
        // An untrusted certificate must not lead to the same site without one.
        if (error.kind !== 'unreachable' || /certificate/.test(error.message)) break;
      }
    }
  } finally {
    await client.close();
  }
  const { kind, message } = failures[failures.length - 1];
  const reason = kind === 'refused' ? `It redirects to a place ${message}.` : message;
  throw new UserError(`Cannot reach ${target.trim()}. ${reason} Check the address and your connection.`);
}
