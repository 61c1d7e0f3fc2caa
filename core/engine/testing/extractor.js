// Reads any file as text, notes that it did, and misbehaves as the file's first word says.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmdirSync } from 'node:fs';

const nap = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

export async function* extract({ path }, { heartbeat, ocr }) {
  const text = readFileSync(path, 'utf8');
  const [fault, argument] = text.split(' ');
  if (process.env.READS) appendFileSync(process.env.READS, `${path}${ocr ? ' by OCR' : ''}\n`);
  const hoard = [];
  while (fault === 'HANG') nap(50);
  // It reports progress, so that only the limit on its heap can stop it.
  while (fault === 'HEAP' && hoard.length < 1000) heartbeat(hoard.push(new Array(100_000).fill(0.5)));
  while (fault === 'BUFFERS' && hoard.length < 200) hoard.push(Buffer.alloc(2 ** 23, 1), nap(30));
  const memory = fault === 'WASM' && new WebAssembly.Memory({ initial: 0 });
  while (memory && memory.buffer.byteLength < 2 ** 30) {
    const start = memory.grow(128) * 2 ** 16;
    new Uint8Array(memory.buffer, start).fill(1);
    nap(30);
  }
  while (fault === 'AWAIT' && !existsSync(argument)) heartbeat(nap(20));
  if (fault === 'ALONE') {
    // It throws if another such file is being read.
    mkdirSync(argument);
    nap(500);
    rmdirSync(argument);
  }
  if (fault === 'EXIT') process.exit(1);
  if (fault === 'THROW') throw new Error(`Unexpected ${text}`);
  if (fault === 'UNCAUGHT') await new Promise(() => setImmediate(() => JSON.parse(text)));
  if (fault === 'KILL') process.kill(process.pid, 'SIGKILL');
  if (fault === 'SCAN') yield { type: 'pdf', text: ocr ? text : '', size: text.length, needsOcr: !ocr };
  else yield { type: 'text', text, size: text.length };
}
