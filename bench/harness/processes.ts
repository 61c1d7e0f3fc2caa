import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { Skipped } from './suite.ts';

const SAMPLE_EVERY_MS = 100;

export interface Finished {
  seconds: number;
  /** The most private memory that the process and its children held at once. */
  peakMb: number;
  stdout: string;
}

/** Skips the suite unless the program is on PATH. */
export function need(program: string, debianPackage: string): void {
  if (spawnSync('which', [program]).status !== 0) throw new Skipped(`needs ${program}: apt install ${debianPackage}`);
}

/** Runs a program to its end, and throws unless it exits with one of `allow`. */
export async function run(
  program: string,
  args: string[],
  { cwd, env, allow = [0] }: { cwd?: string; env?: Record<string, string>; allow?: number[] } = {},
): Promise<Finished> {
  const start = performance.now();
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = Promise.all([text(child.stdout), text(child.stderr)]);
  const peak = watchMemory(child.pid ?? 0);
  const [code, signal] = await once(child, 'exit');
  const seconds = (performance.now() - start) / 1000;
  const peakMb = peak();
  const [stdout, stderr] = await output;
  if (!allow.includes(code)) throw new Error(`${program} ${args.join(' ')} ended with ${code ?? signal}\n${stderr}`);
  return { seconds, peakMb, stdout };
}

/** Samples a process's private memory. The function it returns stops that and gives the peak. */
export function watchMemory(pid: number): () => number {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, privateMb(pid));
  }, SAMPLE_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** Resident memory of a process and its descendants that no file backs, so a mapped index does not count. */
export function privateMb(pid: number): number {
  try {
    const own = Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .reduce((sum, child) => sum + privateMb(Number(child)), own);
  } catch {
    return 0; // It ended between two reads.
  }
}
