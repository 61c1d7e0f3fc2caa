import { spawnSync } from 'node:child_process';
import { UserError } from '../../core/api/errors.ts';
import { isMemoryFault } from '../../core/engine/memory-fault.ts';
import { type Common, withEngine } from '../engine.ts';
import { EXIT, QuietExit } from '../exit.ts';
import { printLines, tell } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { ocrLines } from '../terminal/status.ts';
import { counted, oneLine } from '../terminal/text.ts';

/** Set in the process that does the checking. */
const CHECKING = 'DOWSER_CHECKING';

/** Garbage in LMDB's own pages kills whoever reads it, so another process does the reading. */
export async function check(options: Common & { rebuild?: boolean }): Promise<void> {
  if (options.rebuild || process.env[CHECKING]) return checkHere(options);
  const env = { ...process.env, [CHECKING]: '1' };
  const { status, signal, error } = spawnSync(process.execPath, process.argv.slice(1), { env, stdio: 'inherit' });
  if (error) throw error;
  if (isMemoryFault(status, signal)) {
    tell('The index is too damaged to read. It is set aside, and your sources are read again.');
    return checkHere({ ...options, rebuild: true });
  }
  // That process has said why.
  if (status !== EXIT.success) throw new QuietExit(status ?? EXIT.failure);
}

function checkHere(options: Common & { rebuild?: boolean }): Promise<void> {
  return withEngine('command', options, async (engine) => {
    const { api } = engine;
    if (options.rebuild) {
      await withProgress(engine, () => api.rebuild().then(() => api.settled({})));
      const { sources } = await api.status();
      ocrLines(sources.reduce((sum, { waitingForOcr = 0 }) => sum + waitingForOcr, 0)).forEach(tell);
    }
    const faults = await api.check();
    await printLines(faults.length > 0 ? faults.map(oneLine) : ['The index is sound.']);
    if (faults.length > 0)
      throw new UserError(`The index has ${counted(faults.length, 'fault')}. Mend it with: dowser check --rebuild`);
  });
}
