// The thread on which a resident indexes, so that the thread that answers queries never has to.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { BrowserServices } from '../../crawl/host.ts';
import { collectWhenQuiet } from '../memory.ts';
import { lowerPriority } from '../pool/priority.ts';
import type { ManagerMethod } from './holder.ts';
import { indexHere } from './in-process.ts';
import type { ThreadSetup } from './in-thread.ts';
import { connectPeer, portChannel } from './rpc.ts';

const { hasBrowser, ...options } = workerData as ThreadSetup;

const peer = connectPeer(portChannel(parentPort as MessagePort), (name, [input]) =>
  name === 'close' ? indexer.close() : indexer.call(name as ManagerMethod, input),
);

const relay =
  <Result>(name: keyof BrowserServices) =>
  (...inputs: unknown[]): Promise<Result> =>
    peer.call(name, ...inputs) as Promise<Result>;

const browser: BrowserServices = {
  hasSession: relay('hasSession'),
  cookies: relay('cookies'),
  keepCookies: relay('keepCookies'),
  proxy: relay('proxy'),
  certificates: relay('certificates'),
  render: relay('render'),
};

lowerPriority();
const worked = collectWhenQuiet();
const indexer = indexHere({
  ...options,
  browser: hasBrowser ? browser : undefined,
  onLive(status) {
    peer.tell('live', status);
    worked();
  },
});
