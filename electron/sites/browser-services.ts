import { session } from 'electron';
import type { Network } from '../../core/crawl/addresses.ts';
import type { BrowserServices } from '../../core/crawl/host.ts';
import type { SiteSessions } from './sessions.ts';

/** Electron's Node has this, and the oldest Node that the command supports, whose types these are, does not. */
type SystemTls = typeof import('node:tls') & { getCACertificates(store: 'system'): string[] };

/** What the crawler can ask of Chromium. Most of it is loaded at first use, since most sites need none. */
export function browserServices(sites: SiteSessions, network?: Network): BrowserServices {
  const browser: BrowserServices = {
    hasSession: async (source) => sites.signedIn().includes(source),
    async cookies(source, url) {
      const cookies = await (await sites.of(source)).cookies.get({ url });
      return cookies.map(({ name, value }) => (name ? `${name}=${value}` : value)).join('; ');
    },
    async keepCookies(source, url, headers) {
      const { setCookies } = await import('./set-cookies.ts');
      await setCookies(await sites.of(source), url, headers);
    },
    proxy: (url) => session.defaultSession.resolveProxy(url),
    certificates: async () => ((await import('node:tls')) as unknown as SystemTls).getCACertificates('system'),
    async render(request) {
      const [{ confine }, { render }] = await Promise.all([import('./confine.ts'), import('./render.ts')]);
      return sites.inTurn(request.source, async (own) => {
        const confinement = await confine(own, request, browser, network);
        return render(own, request, confinement).finally(confinement.end);
      });
    },
  };
  return browser;
}
