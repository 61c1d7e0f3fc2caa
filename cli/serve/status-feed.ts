import type { SSEStreamingApi } from 'hono/streaming';
import type { Api } from '../../core/api/contract.ts';
import type { Engine } from '../../core/engine/engine.ts';

/** Works out each status once for all who follow it. A slow follower skips to the latest. */
export class StatusFeed {
  private readonly api: Api;
  private readonly stopListening: () => void;
  private readonly waiting = new Set<() => void>();
  private latest?: Promise<string>;
  private closed = false;

  constructor(engine: Engine, only?: number[]) {
    this.api = engine.apiFor({ only });
    this.stopListening = engine.onStatus(() => this.changed());
  }

  async follow(stream: SSEStreamingApi): Promise<void> {
    let wake = (): void => {};
    stream.onAbort(() => wake());
    let sent: string | undefined;
    while (!stream.aborted && !this.closed) {
      const next = new Promise<void>((resolve) => {
        wake = resolve;
      });
      this.waiting.add(wake);
      this.latest ??= this.api.status().then(JSON.stringify);
      const data = await this.latest;
      if (data !== sent) await stream.writeSSE({ data });
      sent = data;
      await next;
      this.waiting.delete(wake);
    }
  }

  close(): void {
    this.closed = true;
    this.stopListening();
    this.changed();
  }

  private changed(): void {
    this.latest = undefined;
    for (const wake of this.waiting) wake();
  }
}
