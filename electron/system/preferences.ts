import { nativeTheme } from 'electron';
import type { Settings } from '../../core/api/requests.ts';
import type { ShortcutState } from '../../core/api/shell.ts';
import type { EngineSupervisor } from '../engine/supervisor.ts';
import { recall, remember } from '../windows/remembered.ts';
import type { Windows } from '../windows/windows.ts';
import { setStartAtLogin } from './login.ts';
import { setShortcut } from './shortcut.ts';

/** Carries out the settings that concern the desktop. The engine stores them. */
export class Preferences {
  private applied?: Settings;
  private shortcut: ShortcutState = { accelerator: '', state: 'off' };

  constructor(
    private readonly engine: EngineSupervisor,
    private readonly windows: Windows,
    private readonly data: string,
  ) {
    const { theme } = recall();
    if (theme === 'light' || theme === 'dark') nativeTheme.themeSource = theme;
  }

  /** Applies the settings now, and whenever the engine comes back. */
  follow(): void {
    const refresh = (): void => {
      if (this.engine.state.state === 'running') this.refresh().catch(console.error);
    };
    this.engine.on('state', refresh);
    refresh();
  }

  async shortcutState(): Promise<ShortcutState> {
    if (!this.applied) await this.refresh();
    return this.shortcut;
  }

  async apply(settings: Settings): Promise<void> {
    const before = this.applied;
    this.applied = settings;
    if (settings.theme !== nativeTheme.themeSource) {
      nativeTheme.themeSource = settings.theme;
      remember({ theme: settings.theme });
    }
    // A shortcut that was taken may have come free.
    if (settings.shortcut !== this.shortcut.accelerator || this.shortcut.state === 'taken') {
      this.shortcut = setShortcut(settings.shortcut, () => this.windows.toggleLauncher());
    }
    // Left off, the system is not touched. Left on, the entry is renewed at each start in case the app has moved.
    if (settings.startAtLogin !== (before?.startAtLogin ?? false)) {
      await setStartAtLogin(settings.startAtLogin, this.data);
    }
  }

  private async refresh(): Promise<void> {
    await this.apply(await this.engine.call('settings', undefined));
  }
}
