// Electron allows most things by default. These rules hold for every session and page, whoever makes it.
import { app, type Session, session, type WebContents, type WebPreferences } from 'electron';
import { devServer, isAppUrl } from './protocol.ts';
import { isWebUrl } from './urls.ts';

export const SAFE_PREFERENCES = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
} satisfies WebPreferences;

/** Has to come before the app is ready, to see the first session. */
export function guardEverything(): void {
  app.on('session-created', guardSession);
  app.on('web-contents-created', (_event, contents) => guardContents(contents));
  // Electron would show the user's first certificate to any site that asks.
  app.on('select-client-certificate', (event, _contents, _url, _certificates, choose) => {
    event.preventDefault();
    choose();
  });
}

function guardSession(guarded: Session): void {
  guarded.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  guarded.setPermissionCheckHandler(() => false);
  guarded.setDevicePermissionHandler(() => false);
  guarded.on('will-download', (event) => event.preventDefault());
  // Chromium fetches a dictionary from Google for each language listed, even with the checker off.
  guarded.setSpellCheckerEnabled(false);
  guarded.setSpellCheckerLanguages([]);
}

function guardContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-attach-webview', (event) => event.preventDefault());
  // Without a listener Electron would choose the first Bluetooth device.
  contents.on('select-bluetooth-device', (event, _devices, choose) => {
    event.preventDefault();
    choose('');
  });
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  // The app's own page goes nowhere, though Vite may reload it. A site's pages may go to other web pages.
  const ownPage = contents.session === session.defaultSession;
  contents.on('will-frame-navigate', (event) => {
    const allowed = ownPage ? devServer && isAppUrl(event.url) : !event.isMainFrame || isWebUrl(event.url);
    if (!allowed) event.preventDefault();
  });
}

/** The app's own windows make no request at all, whatever a document holds and whatever the page's policy misses. */
export function guardAppSession(): void {
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'];
  session.defaultSession.webRequest.onBeforeRequest({ urls }, ({ url }, answer) => {
    answer({ cancel: !isAppUrl(url.replace(/^ws/, 'http')) });
  });
}
