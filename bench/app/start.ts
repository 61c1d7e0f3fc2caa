import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { electronPath, TEST_SWITCHES } from '../../e2e/testing/electron.ts';
import { electronEnv, electronFlags } from '../../scripts/setup/electron.js';
import { root } from '../../scripts/setup/run.js';

const GIVE_UP_MS = 60_000;

export interface Started {
  /** From asking for the process to the paint. */
  ms: number;
  pid: number;
  stop(): Promise<void>;
}

/** Starts Dowser and types a word as soon as there is a box. Resolves when a result for it has been painted. */
export function startDowser(data: string, word: string): Promise<Started> {
  const script = `
    const found = (selector) => new Promise((done) => {
      const look = () => document.querySelector(selector) && (observer.disconnect(), done(document.querySelector(selector)));
      const observer = new MutationObserver(look);
      observer.observe(document, { childList: true, subtree: true });
      look();
    });
    (await found('#query')).focus();
    document.execCommand('insertText', false, ${JSON.stringify(word)});
    await found('#results mark');
    // As when the user turns to another program: a blinking caret is painted twice a second.
    document.activeElement.blur()`;
  return start(root, data, script);
}

export function startEmptyWindow(profile: string): Promise<Started> {
  return start(join(import.meta.dirname, 'empty-window.js'), profile, '');
}

async function start(app: string, data: string, script: string): Promise<Started> {
  const electron = await electronPath();
  const args = ['--require', join(import.meta.dirname, 'probe.cjs'), app, ...electronFlags, ...TEST_SWITCHES];
  const env = electronEnv({ DOWSER_DATA: data, BENCH_SCRIPT: script });
  const began = performance.now();
  const child = spawn(electron, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  async function stop(): Promise<void> {
    child.kill();
    await exited;
  }
  await once(child.stdout, 'data', { signal: AbortSignal.timeout(GIVE_UP_MS) }).catch(async () => {
    await stop();
    throw new Error(`${app} painted nothing.`);
  });
  return { ms: performance.now() - began, pid: child.pid as number, stop };
}
