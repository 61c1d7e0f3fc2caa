import type { Session } from 'electron';
import { type Network, systemNetwork } from '../../core/crawl/addresses.ts';
import type { BrowserServices, RenderRequest } from '../../core/crawl/host.ts';
import { Routes } from '../../core/crawl/http/routes.ts';
import { isUnsafeWhenSignedIn } from '../../core/crawl/rules/sessions.ts';
import { isWebUrl } from '../security/urls.ts';
import { openGate } from './gate.ts';

/** What a page's text can depend on. Pictures, fonts, media, frames and beacons are not fetched. */
const WANTED = new Set(['mainFrame', 'script', 'stylesheet', 'xhr', 'webSocket']);

export interface Confinement {
  /** Requests that have not been answered yet. */
  readonly pending: number;
  /** The address on another site that the page tried to go to. */
  readonly leftFor?: string;
  end(): Promise<void>;
}

/** Holds a session to what rendering one page needs, and to the addresses that its crawl may reach. */
export async function confine(
  own: Session,
  { url, intranet }: RenderRequest,
  browser: BrowserServices,
  network: Network = systemNetwork,
): Promise<Confinement> {
  const routes = new Routes(network, browser);
  // Behind the system's proxy, it is the proxy that looks names up and connects.
  const gate = (await browser.proxy(url)).startsWith('DIRECT') ? await openGate(intranet, network) : undefined;
  // Chromium goes round a proxy for loopback and link-local addresses unless told not to.
  await own.setProxy(
    gate ? { proxyRules: `127.0.0.1:${gate.port}`, proxyBypassRules: '<-loopback>' } : { mode: 'system' },
  );

  const pending = new Set<number>();
  let leftFor: string | undefined;

  async function admits(target: string, kind: string): Promise<boolean> {
    const address = target.replace(/^ws/, 'http');
    if (!WANTED.has(kind) || !isWebUrl(address)) return false;
    if (kind !== 'script' && kind !== 'stylesheet' && address !== url && isUnsafeWhenSignedIn(address)) return false;
    if (kind === 'mainFrame' && new URL(address).origin !== new URL(url).origin) {
      leftFor = address;
      return false;
    }
    return Boolean(gate ?? (await routes.to(address, intranet).catch(() => undefined)));
  }

  own.webRequest.onBeforeRequest(async ({ id, url: target, resourceType }, answer) => {
    if (resourceType !== 'webSocket') pending.add(id);
    answer({ cancel: !(await admits(target, resourceType)) });
  });
  own.webRequest.onCompleted(({ id }) => pending.delete(id));
  own.webRequest.onErrorOccurred(({ id }) => pending.delete(id));

  return {
    get pending() {
      return pending.size;
    },
    get leftFor() {
      return leftFor;
    },
    async end() {
      // A service worker would outlive its page. The rules stay until the session is next used.
      gate?.close();
      await Promise.all([own.clearStorageData({ storages: ['serviceworkers'] }), routes.close()]);
    },
  };
}
