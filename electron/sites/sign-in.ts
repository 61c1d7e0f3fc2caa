import { once } from 'node:events';
import { BrowserWindow, type Session } from 'electron';
import { UserError } from '../../core/api/errors.ts';
import type { Source } from '../../core/api/status.ts';
import { SAFE_PREFERENCES } from '../security/guards.ts';
import { isWebUrl } from '../security/urls.ts';
import { addEditMenu } from '../system/menu.ts';
import { type SiteSessions, urlOfCookie } from './sessions.ts';
import { hasKeychain } from './vault.ts';

const WINDOW = { width: 960, height: 760, autoHideMenuBar: true };
const ABORTED = 'ERR_ABORTED';

/** Shows the site in a window with the site's own session, and resolves when the user has closed it. */
export async function signIn(sites: SiteSessions, source: Source | undefined): Promise<void> {
  if (!source || !isWebUrl(source.location)) throw new UserError('Only a website can be signed in to.');
  await sites.inTurn(source.id, async (session) => {
    // The user is at the wheel here, and a company's sign-in page may well be on its intranet.
    session.webRequest.onBeforeRequest(null);
    await session.setProxy({ mode: 'system' });
    const window = new BrowserWindow({ ...WINDOW, webPreferences: { ...SAFE_PREFERENCES, session } });
    prepare(window, source.location);
    const closed = once(window, 'closed');
    const failure = await Promise.race([window.loadURL(source.location).catch((error) => error.code), closed]);
    // A page that sends the browser on at once counts as aborted.
    if (typeof failure === 'string' && failure !== ABORTED && !window.isDestroyed()) {
      window.destroy();
      throw new UserError(`${source.location} could not be opened (${failure}).`);
    }
    await closed;
    await session.clearStorageData({ storages: ['serviceworkers'] });
    if ((await keepOwnCookies(session, source)) === 0 && !source.options.render) {
      throw new UserError('The site gave Dowser no session. Sign in first, and then close the window.');
    }
  });
  await sites.markSignedIn(source.id);
}

function prepare(window: BrowserWindow, url: string): void {
  const contents = window.webContents;
  addEditMenu(window);
  // There is no address bar, so the title says who is asking for the password, and the page cannot change it.
  const lasting = hasKeychain() ? '' : '. With no keychain, this lasts until Dowser quits';
  const showOrigin = (at: string): void => {
    const origin = URL.canParse(at) ? new URL(at).origin : at;
    window.setTitle(`${origin} – sign in, then close this window${lasting}`);
  };
  showOrigin(url);
  window.on('page-title-updated', (event) => event.preventDefault());
  contents.on('did-navigate', (_event, at) => showOrigin(at));
  contents.on('will-prevent-unload', (event) => event.preventDefault());

  // Single sign-on often asks in a pop-up, which shares the session and closes with its opener.
  contents.setWindowOpenHandler(({ url }) =>
    isWebUrl(url) || url === 'about:blank'
      ? { action: 'allow', overrideBrowserWindowOptions: { autoHideMenuBar: true, webPreferences: SAFE_PREFERENCES } }
      : { action: 'deny' },
  );
  contents.on('did-create-window', (popup, { url }) => prepare(popup, url));
}

/** Drops the cookies of other sites, such as an identity provider's, and says how many are left. */
async function keepOwnCookies(session: Session, { location, options }: Source): Promise<number> {
  const { getDomain, getHostname } = await import('tldts');
  const siteOf = (url: string): string | null => getDomain(url, { allowPrivateDomains: true }) ?? getHostname(url);
  const own = new Set([location, ...(options.seeds ?? [])].map(siteOf));
  for (const cookie of await session.cookies.get({})) {
    if (!own.has(siteOf(urlOfCookie(cookie)))) await session.cookies.remove(urlOfCookie(cookie), cookie.name);
  }
  return (await session.cookies.get({})).length;
}
