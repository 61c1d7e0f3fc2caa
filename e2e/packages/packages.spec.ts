// Each way of installing Dowser, outside the checkout, indexes a PDF and finds it. `npm run test:packages` runs this.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { ensureDisplay } from '../../scripts/setup/display.js';
import { electronFlags } from '../../scripts/setup/electron.js';
import { readJson, root } from '../../scripts/setup/run.js';
import { expect, test } from '../harness.ts';
import { TEST_SWITCHES } from '../testing/electron.ts';

const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 55>> stream
BT /F 18 Tf 20 100 Td [(The pango) 0 (lin sleeps)] TJ ET
endstream endobj
trailer <</Root 1 0 R>>`;

const run = async (program, args, options) => (await promisify(execFile)(program, args, options)).stdout;

/** Starts a program, and gives the first match of a pattern in its output. */
async function startAndRead(program, args, env, pattern) {
  const child = spawn(program, args, { env });
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const stop = () => child.kill() && exited;
  await expect
    .poll(() => output)
    .toMatch(pattern)
    .catch(async (error) => {
      await stop();
      throw error;
    });
  return { found: output.match(pattern)[0], stop, output: () => output };
}

async function expectToFind(page) {
  await page.getByRole('combobox', { name: 'Search' }).fill('pangolin');
  await expect(page.locator('#results mark')).toHaveText(['pangolin']);
}

/** `dowser` here is an installed command and its leading arguments, run with no display. */
async function expectCommandAndWebInterface(sandbox, [program, ...flags]) {
  const { DISPLAY, WAYLAND_DISPLAY, ...env } = sandbox.env({ DOWSER_DATA: join(sandbox.root, 'command-data') });
  const folder = sandbox.folder('papers', { 'paper.pdf': PDF, 'app.asar': 'quoll' });
  await run(program, [...flags, 'add', folder], { env });
  const { hits } = JSON.parse(await run(program, [...flags, 'search', 'pangolin', '--json'], { env }));
  expect(hits.map(({ location }) => location)).toEqual([join(folder, 'paper.pdf')]);
  expect(await run(program, [...flags, 'show', join(folder, 'app.asar')], { env })).toContain('quoll');
  await expect(run(program, [...flags, 'search', '--no-such-option'], { env })).rejects.toMatchObject({ code: 2 });

  const server = await startAndRead(program, [...flags, 'serve', '--port', '0'], env, /http:\S+token=\S+/);
  const executablePath = process.env.CHROMIUM ?? (await run('which', ['chromium'])).trim();
  const browser = await chromium.launch({ executablePath, args: TEST_SWITCHES });
  try {
    const page = await browser.newPage();
    await page.goto(server.found);
    await expectToFind(page);
  } finally {
    await browser.close();
    expect(await server.stop()).toEqual([0, null]);
  }
}

async function installWithNpm(sandbox, spec) {
  const project = sandbox.folder('project', { 'package.json': '{}' });
  await run('npm', ['install', spec], { cwd: project });
  expect(readdirSync(join(project, 'node_modules'))).not.toContain('electron');
  return [join(project, 'node_modules', '.bin', 'dowser')];
}

test.skip(process.platform !== 'linux', 'Written for the Linux archive.');

test('the packaged app, unpacked from its archive', async ({ dowser }) => {
  await run('npm', ['run', 'package', '--', '--folder'], { cwd: root });
  const name = `dowser-${readJson('package.json').version}-linux-${process.arch}`;
  await run('tar', ['-xzf', join(root, 'release', `${name}.tar.gz`), '-C', dowser.root]);
  const executable = join(dowser.root, name, 'dowser');
  await expectCommandAndWebInterface(dowser, [executable, ...electronFlags]);

  // The fuses: it is not Node, and no variable or switch runs code in it.
  const mark = join(dowser.folder('planted', { 'mark.cjs': 'console.log("planted")' }), 'mark.cjs');
  const env = dowser.env({ ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: `--require=${mark}` });
  const { stdout, stderr } = await promisify(execFile)(executable, [...electronFlags, '--version'], { env });
  expect(stdout).toBe(`${readJson('package.json').version}\n`);
  // Without its fuse, Electron reads the variable and complains of the options that it leaves out.
  expect(stderr).not.toContain('NODE_OPTION');

  await ensureDisplay();
  const switches = [...electronFlags, ...TEST_SWITCHES, '--remote-debugging-port=0', '--inspect=0'];
  const app = await startAndRead(executable, switches, dowser.env(), /ws:\S+devtools\S+/);
  try {
    const [context] = (await chromium.connectOverCDP(app.found)).contexts();
    context.setDefaultTimeout(60_000);
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.getByRole('button', { name: 'Choose a folder' }).waitFor();
    await page.evaluate((target) => window.dowser.call('addSource', { target }), join(dowser.home, 'papers'));
    await expectToFind(page);
    expect(app.output()).not.toContain('Debugger listening');

    const opened = context.waitForEvent('page');
    await run(executable, [...electronFlags, 'open', 'pangolin'], { env: dowser.env() });
    await expect((await opened).locator('#results mark')).toHaveText(['pangolin']);
  } finally {
    await app.stop();
  }
});

test('npm install of the packed tarball', async ({ dowser }) => {
  await run('npm', ['pack', '--pack-destination', dowser.root], { cwd: root });
  const tarball = join(dowser.root, `dowser-${readJson('package.json').version}.tgz`);
  await expectCommandAndWebInterface(dowser, await installWithNpm(dowser, tarball));
});

test('npm install of a git URL, which takes the last commit', async ({ dowser }) => {
  await expectCommandAndWebInterface(dowser, await installWithNpm(dowser, `git+${pathToFileURL(root)}`));
});
