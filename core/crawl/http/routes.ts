// How a request leaves this computer: checked against the address guard, then direct or through the system's proxy.
import { existsSync, readFileSync } from 'node:fs';
import { isIP, type LookupFunction } from 'node:net';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { type AddressKind, addressesOf, isAllowed, type Network } from '../addresses.ts';
import type { BrowserServices } from '../host.ts';
import { SKIPPED } from '../rules/reasons.ts';
import { hostnameOf, originOf } from '../urls.ts';
import { asFailure, FetchFailure } from './failures.ts';

/** Where Linux distributions and macOS keep the certificates that the system trusts. */
const CERTIFICATE_FILES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/cert.pem',
];
const PROXY_SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5', SOCKS: 'socks5' };
const STRICTEST_FIRST: AddressKind[] = ['local', 'loopback', 'private', 'public'];
/** Node gives each address of a host 250 ms, which is too little for the other side of the world. */
const ATTEMPT_MS = 2000;
/** As in browsers. undici stops at 16 KB, which a site's cookies and policies can pass. */
const HEADER_BYTES = 256 * 1024;
const ROUTE_LIFETIME_MS = 5 * 60_000;

export interface Route {
  kind: AddressKind;
  dispatcher: Dispatcher;
}

export class Routes {
  readonly #network: Network;
  readonly #browser?: BrowserServices;
  /** Hosts that the user named, which may even be link-local. */
  readonly #named = new Set<string>();
  /** Connections go only to these, the addresses that were checked, so a second DNS answer cannot redirect one. */
  readonly #checked = new Map<string, { addresses: string[]; kind: AddressKind }>();
  readonly #routes = new Map<string, { route: Promise<Route>; expires: number }>();
  readonly #dispatchers = new Map<string, Dispatcher>();
  #secureContext?: Promise<SecureContext>;

  constructor(network: Network, browser?: BrowserServices) {
    this.#network = network;
    this.#browser = browser;
  }

  name(url: string): void {
    this.#named.add(hostnameOf(url));
  }

  /** `intranet` says that the user gave this URL or that a page on their own network did. */
  async to(url: string, intranet: boolean): Promise<Route> {
    const origin = originOf(url);
    let known = this.#routes.get(origin);
    if (!known || known.expires < Date.now()) {
      known = { route: this.#find(`${origin}/`), expires: Date.now() + ROUTE_LIFETIME_MS };
      this.#routes.set(origin, known);
    }
    const route = await known.route.catch((error) => {
      this.#routes.delete(origin);
      throw asFailure(error);
    });
    if (isAllowed(route.kind, intranet) || (intranet && this.#named.has(hostnameOf(url)))) return route;
    throw new FetchFailure('refused', SKIPPED.address);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
  }

  async #find(url: string): Promise<Route> {
    const hostname = hostnameOf(url);
    const proxy = await this.#proxyFor(url);
    const kind = await this.#check(hostname).catch((error): AddressKind => {
      const before = this.#checked.get(hostname);
      if (before) return before.kind;
      if (!proxy) throw error;
      // Behind some proxies only the proxy can look names up. A name with no public ending is then the intranet's.
      return /^[^.]+$|\.(?:local|localhost|internal|lan|corp|home|arpa)\.?$/.test(hostname) ? 'private' : 'public';
    });
    const secureContext = url.startsWith('https:') ? await this.#trusted() : undefined;
    return { kind, dispatcher: this.#dispatcher(kind === 'loopback' ? '' : proxy, secureContext) };
  }

  async #check(hostname: string): Promise<AddressKind> {
    const addresses = await addressesOf(hostname, this.#network);
    const kinds = addresses.map((address) => this.#network.classify(address));
    const kind = STRICTEST_FIRST.find((candidate) => kinds.includes(candidate));
    if (!kind) throw asFailure({ code: 'ENOTFOUND' });
    // A name stays what it first was, since requests that were let through for that may not have connected yet.
    const first = this.#checked.get(hostname)?.kind ?? kind;
    if (kind === first) this.#checked.set(hostname, { addresses, kind });
    return first;
  }

  readonly #lookup: LookupFunction = (hostname, { all }, done) => {
    const addresses = this.#checked.get(hostname)?.addresses.map((address) => ({ address, family: isIP(address) }));
    process.nextTick(() => {
      if (!addresses) done(new FetchFailure('refused', SKIPPED.address), []);
      else if (all) done(null, addresses);
      else done(null, addresses[0].address, addresses[0].family);
    });
  };

  async #proxyFor(url: string): Promise<string> {
    if (!this.#browser) return getProxyForUrl(url);
    const [type, address] = (await this.#browser.proxy(url)).split(';')[0].trim().split(/\s+/);
    return type in PROXY_SCHEMES ? `${PROXY_SCHEMES[type]}://${address}` : '';
  }

  #trusted(): Promise<SecureContext> {
    this.#secureContext ??= (async () => {
      const files = [...CERTIFICATE_FILES, process.env.SSL_CERT_FILE, process.env.NODE_EXTRA_CA_CERTS];
      const fromFiles = files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, 'latin1') : []));
      const fromSystem = (await this.#browser?.certificates()) ?? [];
      return createSecureContext({ ca: [...rootCertificates, ...fromFiles, ...fromSystem] });
    })();
    return this.#secureContext;
  }

  #dispatcher(proxy: string, secureContext?: SecureContext): Dispatcher {
    const key = `${proxy} ${secureContext ? 'secure' : 'plain'}`;
    const tls = { secureContext };
    const dispatcher =
      this.#dispatchers.get(key) ??
      (proxy
        ? new ProxyAgent({
            maxHeaderSize: HEADER_BYTES,
            uri: proxy,
            proxyTunnel: false,
            requestTls: tls,
            proxyTls: tls,
          })
        : new Agent({
            maxHeaderSize: HEADER_BYTES,
            connect: { ...tls, lookup: this.#lookup, autoSelectFamilyAttemptTimeout: ATTEMPT_MS },
          }));
    this.#dispatchers.set(key, dispatcher);
    return dispatcher;
  }
}
