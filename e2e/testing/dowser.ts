import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { ElectronApplication, Page } from '@playwright/test';
import type { Shell } from '../../core/api/shell.ts';
import { electronFlags } from '../../scripts/setup/electron.js';
import { root } from '../../scripts/setup/run.js';
import { electronPath, launchElectron, obedientElectron, TEST_SWITCHES } from './electron.ts';
import { Sandbox } from './sandbox.ts';

/** What the app asked the desktop to do. */
export interface Outside {
  action: 'openPath' | 'openExternal' | 'showItemInFolder' | 'startDrag';
  target: string;
}

interface StartOptions {
  args?: string[];
  env?: Record<string, string>;
  obeysPermissions?: boolean;
}

declare global {
  /** In the main process: what it asked of the desktop, and how the user will answer. */
  var desk: { asked: Outside[]; paths: string[] };
}

/** The real app in real Electron. Only what would reach other programs, or wait for a person, is replaced. */
export class Dowser extends Sandbox {
  app!: ElectronApplication;
  /** The first window. */
  page!: Page;
  output = '';
  private running = false;

  async start({ args = [], env, obeysPermissions }: StartOptions = {}): Promise<Page> {
    const executable = obeysPermissions ? obedientElectron(this.root) : electronPath();
    this.app = await launchElectron([root, ...args], () => this.env(env), executable);
    this.running = true;
    this.app.on('close', () => (this.running = false));
    this.app.process().stderr?.on('data', (chunk) => (this.output += chunk));
    if (args.includes('--hidden')) return this.page;
    this.page = await this.app.firstWindow();
    await this.standInForDesktop();
    await this.page.waitForURL(/^dowser:/);
    return this.page;
  }

  async stop(): Promise<void> {
    if (this.running) await this.app.close();
  }

  async restart(): Promise<Page> {
    await this.stop();
    return this.start();
  }

  /** Starts the app a second time, as its icon or `dowser open` does, and waits for that process to leave. */
  async startAgain(...args: string[]): Promise<void> {
    const command = [root, ...electronFlags, ...TEST_SWITCHES, ...args];
    await promisify(execFile)(await electronPath(), command, { env: this.env() });
  }

  /** Opens the launcher and gives its page. */
  async launcher(query?: string): Promise<Page> {
    const open = this.app.windows().find((page) => page.url().endsWith('#launcher'));
    const [page] = await Promise.all([
      open ?? this.app.waitForEvent('window'),
      this.startAgain(query ? `--open=${query}` : '--open'),
    ]);
    await page.waitForURL(/#launcher$/);
    return page;
  }

  /** A method of the contract, through the window's bridge. */
  call: Shell['call'] = (method, input) =>
    this.page.evaluate(([method, input]) => window.dowser.call(method, input), [method, input]);

  /** Adds a source without the interface, waits until it is searchable and gives its id. */
  async add(target: string, options?: object): Promise<number> {
    const { id } = await this.call('addSource', { target, options });
    await this.call('settled', { source: id });
    return id;
  }

  outside(): Promise<Outside[]> {
    return this.app.evaluate(() => desk.asked);
  }

  /** The answer to the next open or save dialog. With none, the dialog is cancelled. */
  async willPick(...paths: string[]): Promise<void> {
    await this.app.evaluate((_electron, paths) => void Object.assign(desk, { paths }), paths);
  }

  /** Clicks an item of the menu bar, whose keys Playwright's keyboard does not reach. */
  async menu(label: string): Promise<void> {
    await this.app.evaluate(async ({ Menu }, label) => {
      while (!Menu.getApplicationMenu()) await new Promise((done) => setTimeout(done, 50));
      const items = Menu.getApplicationMenu().items.flatMap((item) => item.submenu.items);
      items.find((item) => item.label.replace('…', '') === label).click();
    }, label);
  }

  clipboard(): Promise<string> {
    return this.app.evaluate(({ clipboard }) => clipboard.readText());
  }

  async resize(width: number, height: number): Promise<void> {
    const window = await this.app.browserWindow(this.page);
    await window.evaluate((window, size) => window.setContentSize(...size), [width, height]);
    await this.page.waitForFunction((width) => innerWidth === width, width);
  }

  enginePid(): Promise<number | undefined> {
    return this.app.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Dowser engine')?.pid);
  }

  async killEngine(signal = 'SIGKILL'): Promise<void> {
    await this.call('status', undefined);
    process.kill(await this.enginePid(), signal);
  }

  override async dispose(): Promise<void> {
    await this.stop();
    await super.dispose();
  }

  private async standInForDesktop(): Promise<void> {
    await this.app.evaluate(({ shell, dialog, webContents }) => {
      globalThis.desk = { asked: [], paths: [] };
      for (const action of ['openPath', 'openExternal', 'showItemInFolder']) {
        shell[action] = async (target) => void desk.asked.push({ action, target });
      }
      Object.getPrototypeOf(webContents.getAllWebContents()[0]).startDrag = ({ file }) =>
        desk.asked.push({ action: 'startDrag', target: file });
      dialog.showOpenDialog = async () => ({ canceled: desk.paths.length === 0, filePaths: desk.paths.splice(0) });
      dialog.showSaveDialog = async () => ({ canceled: desk.paths.length === 0, filePath: desk.paths.pop() ?? '' });
    });
  }
}
