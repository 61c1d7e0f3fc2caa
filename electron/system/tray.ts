import { app, Menu, Tray } from 'electron';
import type { EngineSupervisor } from '../engine/supervisor.ts';
import { resourceFile } from '../paths.ts';
import type { Windows } from '../windows/windows.ts';
import { summaryOf } from './summary.ts';

/** Replacing a tray's menu closes it on some desktops, so a changing count waits this long. */
const COUNT_EVERY_MS = 5_000;

export function showTray(engine: EngineSupervisor, windows: Windows): void {
  const tray = new Tray(resourceFile(process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png'));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => windows.showMain());
  let shown = { line: '', at: 0 };

  function currentLine(): string {
    if (engine.state.state === 'failed') return 'The search engine has stopped';
    return engine.status && engine.state.state === 'running' ? summaryOf(engine.status) : 'Starting';
  }

  function refresh(): void {
    const line = currentLine();
    const stillIndexing = line.startsWith('Indexing') && shown.line.startsWith('Indexing');
    if (line === shown.line || (stillIndexing && Date.now() - shown.at < COUNT_EVERY_MS)) return;
    shown = { line, at: Date.now() };
    const paused = engine.status?.paused ?? false;
    tray.setToolTip(`Dowser: ${line}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: line, enabled: false },
        {
          label: paused ? 'Resume Indexing' : 'Pause Indexing',
          enabled: engine.state.state === 'running',
          // If the engine dies meanwhile, the line above says so.
          click: () => engine.call('setPaused', { paused: !paused }).catch(() => {}),
        },
        { type: 'separator' },
        { label: 'Quick Search', click: () => windows.showLauncher() },
        { label: 'Open Dowser', click: () => windows.showMain() },
        { label: 'Settings', click: () => windows.showMain({ name: 'show', view: 'settings' }) },
        { type: 'separator' },
        { label: 'Quit Dowser', click: () => app.quit() },
      ]),
    );
  }

  engine.on('state', refresh).on('status', refresh);
  refresh();
}
