import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { PULSE } from './jobs.ts';
import { PoolThread } from './pool-thread.ts';

const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

test('a worker leaves a segment alone until a slow indexer has stored it, even if woken early', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'dowser-pool-'));
  const texts = ['first heron', 'second egret, which is longer', 'third'];
  const intact = [];
  await new Promise((resolve, reject) => {
    const thread = new PoolThread({ indexFolder: folder, journal: join(folder, 'journal') }, 2 ** 28, {
      stage({ bytes, info }) {
        pause(200);
        Atomics.notify(thread.pulse, PULSE.outboxFull);
        pause(100);
        intact.push(crc32(bytes) === info.checksum);
        return { id: intact.length, ...info };
      },
      handedOver: () => intact.length === texts.length && resolve(),
      answered() {},
      died: (_, error) => reject(error),
      fault: reject,
    });
    onTestFinished(() => thread.stop().then(() => rmSync(folder, { recursive: true })));
    for (const [item, text] of texts.entries()) {
      const job = { kind: 'text', location: `/${item}`, text };
      thread.send([{ location: job.location, job, owner: { item, source: 1 }, cost: 1, alone: true, answer() {} }]);
    }
  });
  expect(intact).toEqual([true, true, true]);
});
