import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { PageImage } from '../../api/documents.ts';
import { UserError } from '../../api/errors.ts';
import { connectPeer, Disconnected, type Peer, portChannel } from '../link/rpc.ts';
import { Turns } from '../turns.ts';
import type { OriginalFile } from './originals.ts';

const LIMIT_MS = 30_000;
const IDLE_MS = 20_000;

export interface PageRequest {
  file: OriginalFile;
  page: number;
  query: string;
  prefix: boolean;
  indexFolder: string;
  readOnly: boolean;
}

/** Draws pages on a thread of its own: a slow PDF must not hold up typing, and PDFium never gives memory back. */
export class PageImages {
  private thread?: { worker: Worker; peer: Peer };
  private readonly turns = new Turns();
  private idleTimer?: NodeJS.Timeout;

  draw(request: PageRequest): Promise<PageImage> {
    return this.turns.take(() => this.drawNow(request));
  }

  close(): void {
    clearTimeout(this.idleTimer);
    this.thread?.peer.drop();
    void this.thread?.worker.terminate();
    this.thread = undefined;
  }

  private async drawNow(request: PageRequest): Promise<PageImage> {
    clearTimeout(this.idleTimer);
    this.thread ??= this.start();
    const limit = setTimeout(() => this.close(), LIMIT_MS);
    try {
      return (await this.thread.peer.call('draw', request)) as PageImage;
    } catch (error) {
      if (!(error instanceof Disconnected)) throw error;
      this.close();
      throw new UserError(`Drawing this page of ${request.file.name} took too long or crashed, and was stopped.`);
    } finally {
      clearTimeout(limit);
      this.idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  private start(): { worker: Worker; peer: Peer } {
    const worker = new Worker(createRequire(import.meta.url).resolve('#dist/page-worker.js'));
    const peer = connectPeer(portChannel(worker), () => {});
    worker.on('error', peer.drop).on('exit', peer.drop).unref();
    return { worker, peer };
  }
}
