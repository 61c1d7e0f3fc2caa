import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { BrowserServices } from '../../crawl/host.ts';
import { openLog } from '../data/log.ts';
import type { IndexerOptions } from '../indexer/indexer.ts';
import type { LiveStatus } from '../indexer/source-state.ts';
import type { Holder } from './holder.ts';
import { connectPeer, portChannel } from './rpc.ts';

export type ThreadSetup = Omit<IndexerOptions, 'browser' | 'onLive'> & { hasBrowser: boolean };

/** Runs the indexer on a thread of its own. */
export function indexInThread({ browser, onLive, ...options }: IndexerOptions, died: () => void): Holder {
  const worker = new Worker(createRequire(import.meta.url).resolve('#dist/indexer.js'), {
    workerData: { ...options, hasBrowser: browser !== undefined } satisfies ThreadSetup,
    // This thread lives as long as the app, and so does its young generation once grown.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const peer = connectPeer(portChannel(worker), (name, inputs) => {
    if (name === 'live') return onLive(inputs[0] as LiveStatus);
    return Reflect.apply((browser as BrowserServices)[name as keyof BrowserServices], browser, inputs);
  });
  let closing = false;
  worker.on('error', (error) => openLog(options.dataFolder, 'indexer').error('The indexer died', error));
  worker.on('exit', () => {
    if (!closing) died();
    peer.drop();
  });
  return {
    call: peer.call,
    async close() {
      closing = true;
      await peer.call('close').catch(() => {});
      await worker.terminate();
    },
  };
}
