// Keeps a crawl that began on the public web away from the user's own machine and network.
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';

/** `local` is link-local and the like, where cloud metadata lives: only a seed may be there. */
export type AddressKind = 'public' | 'loopback' | 'private' | 'local';

/** How names become addresses and what those are. Tests replace both. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  classify(address: string): AddressKind;
}

const KINDS: Record<string, AddressKind> = {
  unicast: 'public',
  loopback: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
};

export function classifyAddress(address: string): AddressKind {
  const parsed = ipaddr.process(address);
  // A NAT64 gateway passes a connection on to the IPv4 address in the last four bytes.
  if (parsed.range() === 'rfc6052') return classifyAddress(parsed.toByteArray().slice(12).join('.'));
  return KINDS[parsed.range()] ?? 'local';
}

export const systemNetwork: Network = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  classify: classifyAddress,
};

/** The addresses of a URL's `hostname`, which may itself be one. */
export async function addressesOf(hostname: string, network: Network): Promise<string[]> {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? [bare] : network.resolve(bare);
}

export function isAllowed(kind: AddressKind, intranet: boolean): boolean {
  return kind === 'public' || (intranet && kind !== 'local');
}

/** Whether a page may request this URL. `intranet` says that the page itself is on the user's own network. */
export async function mayReach(url: string, intranet: boolean, network = systemNetwork): Promise<boolean> {
  try {
    const { protocol, hostname } = new URL(url);
    if (protocol !== 'http:' && protocol !== 'https:') return false;
    const addresses = await addressesOf(hostname, network);
    return addresses.length > 0 && addresses.every((address) => isAllowed(network.classify(address), intranet));
  } catch {
    return false;
  }
}
