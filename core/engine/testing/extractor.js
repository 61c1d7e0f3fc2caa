// Reads any file as text, notes that it did, and misbehaves as the file's first word says.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

const nap = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

export async function* extract({ path }, { heartbeat, ocr }) {
  const text = readFileSync(path, 'utf8');
  const [fault, argument] = text.split(' ');
  if (process.env.READS) appendFileSync(process.env.READS, `${path}\n`);
  const hoard = [];
  while (fault === 'HANG') nap(50);
  while (fault === 'HEAP') hoard.push(new Array(100_000).fill(0.5));
  while (fault === 'BUFFERS' && hoard.length < 200) hoard.push(Buffer.alloc(2 ** 23, 1), nap(30));
  while (fault === 'AWAIT' && !existsSync(argument)) heartbeat(nap(20));
  if (fault === 'EXIT') process.exit(1);
  if (fault === 'THROW') throw new Error(`Unexpected ${text}`);
  if (fault === 'UNCAUGHT') await new Promise(() => setImmediate(() => JSON.parse(text)));
  if (fault === 'KILL') process.kill(process.pid, 'SIGKILL');
  if (fault === 'SCAN') yield { type: 'pdf', text: ocr ? text : '', size: text.length, needsOcr: !ocr };
  else yield { type: 'text', text, size: text.length };
}
