import { type Engine, type EngineOptions, openEngine, type Role } from '../core/engine/engine.ts';
import { interruptible } from './exit.ts';
import { notify } from './terminal/output.ts';

/** The options that every command has. */
export interface Common {
  data?: string;
}

/** Opens the engine for one command, and closes it however that ends. */
export async function withEngine<Result>(
  role: Role,
  { data, tuning }: Pick<EngineOptions, 'data' | 'tuning'>,
  work: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const engine = await openEngine({ data, role, tuning, onNotice: notify });
  try {
    // A reader has nothing to tidy, so Ctrl-C may simply end it. A resident's work is to wait for Ctrl-C.
    return await (role === 'command' ? interruptible(work(engine)) : work(engine));
  } finally {
    await engine.close();
  }
}
