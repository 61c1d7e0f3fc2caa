import { setTimeout as delay } from 'node:timers/promises';
import { BrowserWindow, type Session, type WebContents } from 'electron';
import { UserError } from '../../core/api/errors.ts';
import type { RenderRequest } from '../../core/crawl/host.ts';
import { SAFE_PREFERENCES } from '../security/guards.ts';
import type { Confinement } from './confine.ts';

const LOOK_EVERY_MS = 100;
/** A page has settled when its text has not changed, and nothing has been loading, for this long. */
const QUIET_MS = 500;
/** A page with no text yet is probably waiting for a timer. */
const QUIET_WHILE_EMPTY_MS = 3_000;
/** A page that never settles, such as one with a clock, is taken as it is by then. */
const SETTLE_LIMIT_MS = 10_000;
const DEADLINE_MS = 30_000;
const MAX_HTML_LENGTH = 50_000_000;
/** Any world but the page's own, 0, in which its scripts could have replaced the DOM's functions. */
const OWN_WORLD = 1;

const TEXT_LENGTH = 'document.body?.innerText.length ?? 0';
/** The text of web components is moved out of their shadow roots, which `outerHTML` leaves out. */
const HTML = `(function unshadow(root) {
  for (const host of root.querySelectorAll('*')) {
    if (host.shadowRoot) host.prepend(...unshadow(host.shadowRoot).childNodes);
  }
  return root;
})(document).documentElement.outerHTML.slice(0, ${MAX_HTML_LENGTH + 1})`;

type Rendered = { url: string; html: string };

/** Loads a page in a hidden, sandboxed window and gives its HTML once its scripts have settled. */
export async function render(session: Session, request: RenderRequest, confinement: Confinement): Promise<Rendered> {
  const window = new BrowserWindow({
    show: false,
    width: 1280,
    height: 1024,
    webPreferences: { ...SAFE_PREFERENCES, session, disableDialogs: true, backgroundThrottling: false, webgl: false },
  });
  const contents = window.webContents;
  contents.setAudioMuted(true);
  let timer: NodeJS.Timeout | undefined;
  const failure = new Promise<never>((_resolve, reject) => {
    contents.on('render-process-gone', () => reject(new UserError('The page crashed while it was rendered.')));
    timer = setTimeout(reject, DEADLINE_MS, new UserError(`The page did not render in ${DEADLINE_MS / 1000} seconds.`));
  });
  try {
    return await Promise.race([load(contents, request, confinement), failure]);
  } finally {
    clearTimeout(timer);
    window.destroy();
  }
}

async function load(contents: WebContents, request: RenderRequest, confinement: Confinement): Promise<Rendered> {
  let failure: string | undefined;
  contents.on('did-fail-load', (_event, _code, description, _url, isMainFrame) => {
    if (isMainFrame) failure = description;
  });
  contents.on('did-navigate', (_event, _url, status) => {
    if (status >= 400) failure = `the server answered ${status}`;
  });
  contents.setUserAgent(request.userAgent);
  // This rejects too when the page sends the browser on, which is no failure.
  await contents.loadURL(request.url).catch(() => {});
  await settle(contents, confinement, () => Boolean(failure ?? confinement.leftFor));
  // The crawler judges that address as it does any redirect's.
  if (confinement.leftFor) return { url: confinement.leftFor, html: '' };
  if (failure) throw new UserError(`The page could not be rendered (${failure}).`);
  const html = await evaluate<string>(contents, HTML);
  if (html.length > MAX_HTML_LENGTH) throw new UserError('The rendered page is larger than 50 million characters.');
  return { url: contents.getURL(), html };
}

async function settle(contents: WebContents, confinement: Confinement, ended: () => boolean): Promise<void> {
  const start = Date.now();
  let changed = start;
  let length = 0;
  while (!ended() && Date.now() - start < SETTLE_LIMIT_MS) {
    // A question put to a page that is just leaving is never answered.
    const latest = await Promise.race([evaluate<number>(contents, TEXT_LENGTH), delay(QUIET_MS, -1)]);
    if (latest !== length || latest < 0 || confinement.pending > 0) changed = Date.now();
    length = latest;
    if (Date.now() - changed >= (length > 0 ? QUIET_MS : QUIET_WHILE_EMPTY_MS)) return;
    await delay(LOOK_EVERY_MS);
  }
}

function evaluate<Result>(contents: WebContents, code: string): Promise<Result> {
  return contents.executeJavaScriptInIsolatedWorld(OWN_WORLD, [{ code }]);
}
