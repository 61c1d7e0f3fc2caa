// An Electron main process with only the crawler's browser services, and a made-up internet on loopback.
import { app } from 'electron';
import type { Network } from '../../core/crawl/addresses.ts';
import { guardEverything } from '../../electron/security/guards.ts';
import { browserServices } from '../../electron/sites/browser-services.ts';
import { SiteSessions } from '../../electron/sites/sessions.ts';

const PUBLIC = '127.0.0.1';
const PRIVATE = '127.0.0.2';
let rebindingAsked = 0;

const network: Network = {
  async resolve(hostname) {
    if (hostname === 'rebinding.example.com') return [rebindingAsked++ === 0 ? PUBLIC : PRIVATE];
    return [hostname.startsWith('inside.') ? PRIVATE : PUBLIC];
  },
  classify: (address) => (address === PUBLIC ? 'public' : 'private'),
};

app.setPath('userData', process.env.DOWSER_DATA);
app.on('window-all-closed', () => {});
guardEverything();
app.whenReady().then(() => {
  const sites = new SiteSessions();
  Object.assign(globalThis, { sites, browser: browserServices(sites, network) });
});
