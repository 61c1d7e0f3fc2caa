// Rendering and site sessions, on names and addresses that the rig makes up. Every server is on loopback.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test as withDowser } from './harness.ts';
import { launchElectron } from './testing/electron.ts';
import { proxyEnv } from './testing/sandbox.ts';

const test = withDowser.extend({
  rig: async ({ dowser }, use, info) => {
    const outfile = info.outputPath('rig.mjs');
    const entryPoints = [join(import.meta.dirname, 'testing', 'sites-rig.ts')];
    await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
    mkdirSync(dowser.data);
    const rig = {
      app: undefined,
      async start(env) {
        await rig.app?.close();
        rig.app = await launchElectron([outfile], () => dowser.env(env));
        await rig.app.evaluate(({ app }) => app.whenReady());
      },
      ask: (method, ...args) => rig.app.evaluate((_, [method, args]) => browser[method](...args), [method, args]),
      render: (url, more) => rig.ask('render', { source: 1, url, userAgent: 'Dowser/test', intranet: false, ...more }),
      /** Stands in for a keychain, with Chromium's built-in key. */
      withKeychain: () =>
        rig.app.evaluate(({ safeStorage }) => {
          safeStorage.setUsePlainTextEncryption(true);
          safeStorage.getSelectedStorageBackend = () => 'gnome_libsecret';
        }),
    };
    await use(rig);
    await rig.app?.close();
  },
});

test.skip(process.platform === 'darwin', 'macOS has only one loopback address.');

test('a page is read once its scripts have settled, and they get no powers', async ({ dowser, rig }) => {
  const { port, requests } = await dowser.site({
    '/': `<body><img src="/picture.png"><iframe src="/frame"></iframe><my-card></my-card><script type="module">
      alert('in the way');
      const facts = [typeof require, typeof process, typeof dowser, open('/popup'), await Notification.requestPermission()];
      document.querySelector('my-card').attachShadow({ mode: 'open' }).innerHTML = '<p>in a shadow</p>';
      fetch('/logout').catch(() => {});
      document.body.append(await (await fetch('/slow')).text(), JSON.stringify(facts));
    </script>`,
    '/slow': (request, response) => setTimeout(() => response.end(`asked by ${request.headers['user-agent']}`), 800),
    '/leaving': '<script>location = "http://login.example.org/sso"</script>',
  });
  await rig.start();
  const { html } = await rig.render(`http://www.example.com:${port}/`);
  expect(html).toContain('asked by Dowser/test["undefined","undefined","undefined",null,"denied"]');
  expect(html).toContain('<my-card><p>in a shadow</p></my-card>');
  expect(requests).toEqual(['/', '/slow']);

  const left = await rig.render(`http://www.example.com:${port}/leaving`);
  expect(left).toEqual({ url: 'http://login.example.org/sso', html: '' });
  await expect(rig.render(`http://www.example.com:${port}/missing`)).rejects.toThrow('404');
  expect(await rig.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(0);
});

test('a public page reaches no private address, and an intranet page does', async ({ dowser, rig }) => {
  const inside = await dowser.site({ '*': 'private' }, '127.0.0.2');
  inside.server.on('upgrade', (request, socket) => {
    inside.requests.push(request.url);
    socket.destroy();
  });
  const { port } = await dowser.site({
    '/redirect': (_request, response) => response.writeHead(302, { location: `${inside.url}redirected` }).end(),
    '/worker.js': (_request, response) =>
      response
        .setHeader('content-type', 'text/javascript')
        .end(`fetch('${inside.url}worker').catch(() => {}).then(() => postMessage(1))`),
    '/': `<script src="${inside.url}script"></script><body><script type="module">
      const get = (url) => fetch(url, { mode: 'no-cors' });
      await Promise.allSettled([
        get('${inside.url}address'), get('http://inside.example.com:${inside.port}/name'), get('/redirect'),
        new Promise((done) => { new WebSocket('ws://127.0.0.2:${inside.port}/socket').onerror = done; }),
        new Promise((done) => { new Worker('/worker.js').onmessage = done; }),
      ]);
      document.body.append('tried ' + 'all');
    </script>`,
  });
  await rig.start();
  expect((await rig.render(`http://www.example.com:${port}/`)).html).toContain('tried all');
  // This name is public when it is checked, and private from then on.
  await expect(rig.render(`http://rebinding.example.com:${inside.port}/`)).rejects.toThrow('could not be rendered');
  expect(inside.requests).toEqual([]);

  await rig.render(`http://www.example.com:${port}/`, { intranet: true });
  expect(inside.requests.sort()).toEqual(['/address', '/name', '/redirected', '/script', '/socket', '/worker']);
});

test("rendering uses the system's proxy, and still asks for no private address", async ({ dowser, rig }) => {
  test.skip(process.platform !== 'linux', 'Elsewhere the environment does not set the proxy.');
  const proxy = await dowser.site({
    'http://www.example.com/': '<script src="http://inside.example.com/a.js"></script><script src="/b.js"></script>hi',
  });
  await rig.start(proxyEnv(proxy));
  expect(await rig.ask('proxy', 'http://www.example.com/')).toBe(`PROXY 127.0.0.1:${proxy.port}`);
  expect((await rig.render('http://www.example.com/')).html).toContain('hi');
  expect(proxy.requests).toEqual(['http://www.example.com/', 'http://www.example.com/b.js']);
});

test("a session's cookies serve its own site, and are stored only with a keychain", async ({ dowser, rig }) => {
  const url = 'https://wiki.example.com/docs/';
  const file = join(dowser.data, 'sessions', '1');
  const signIn = async () => {
    const headers = ['id=s3cret%20x; Path=/; HttpOnly; Secure', 'old=1', 'theirs=1; Domain=example.org'];
    await rig.ask('keepCookies', 1, url, headers);
    await rig.ask('keepCookies', 1, url, ['old=; Max-Age=0']);
    await rig.app.evaluate(() => sites.markSignedIn(1));
  };
  await rig.start();
  await signIn();
  expect(await rig.ask('cookies', 1, url)).toBe('id=s3cret%20x');
  expect(await rig.ask('cookies', 2, url)).toBe('');
  expect(await rig.ask('cookies', 1, 'https://example.org/')).toBe('');

  test.skip(process.platform !== 'linux', 'Only Linux can be without a keychain.');
  expect(existsSync(file)).toBe(false);
  await rig.withKeychain();
  await signIn();
  expect(readFileSync(file, 'latin1')).not.toContain('s3cret');

  await rig.start();
  await rig.withKeychain();
  expect(await rig.ask('hasSession', 1)).toBe(true);
  expect(await rig.ask('cookies', 1, url)).toBe('id=s3cret%20x');
  expect(await rig.ask('cookies', 1, 'https://other.wiki.example.com/')).toBe('');
  await rig.app.evaluate(() => sites.keepOnly([2]));
  expect([existsSync(file), await rig.ask('cookies', 1, url)]).toEqual([false, '']);
});
