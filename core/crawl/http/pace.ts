// How often one host may be asked.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Head } from './request.ts';

const MAX_SLOWDOWN_MS = 30_000;
/** What is left of a slowdown after each good reply. */
const RECOVERY = 0.75;

export function isBusy(status: number): boolean {
  return status === 429 || status === 503;
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(head: Head): number {
  const value = head.header('retry-after')?.trim() ?? '';
  if (/^\d+$/.test(value)) return Number(value) * 1000;
  return Date.parse(value) - (Date.parse(head.header('date') ?? '') || Date.now()) || 0;
}

export class Pace {
  readonly #backoffMs: number;
  #gapMs = 0;
  /** A longer gap, for a host that has said that it is busy. */
  #slowdownMs = 0;
  #last = Number.NEGATIVE_INFINITY;
  #heldUntil: number;

  constructor(backoffMs: number, heldMs: number) {
    this.#backoffMs = backoffMs;
    this.#heldUntil = performance.now() + heldMs;
  }

  /** How much longer the host has asked to be left alone. */
  get heldMs(): number {
    return this.#heldUntil - performance.now();
  }

  get waitMs(): number {
    return Math.max(this.#last + Math.max(this.#gapMs, this.#slowdownMs), this.#heldUntil) - performance.now();
  }

  /** Keeps at least this long between requests from now on. */
  widen(gapMs: number): void {
    this.#gapMs = Math.max(this.#gapMs, gapMs);
  }

  async turn(signal: AbortSignal): Promise<void> {
    while (this.waitMs > 0) await sleep(Math.ceil(this.waitMs), undefined, { signal });
    this.#last = performance.now();
  }

  note(head: Head): void {
    if (!isBusy(head.status)) {
      this.#slowdownMs = this.#slowdownMs > 10 ? this.#slowdownMs * RECOVERY : 0;
      return;
    }
    const now = performance.now();
    // Requests that were under way together are refused together, and count once.
    if (now >= this.#heldUntil) {
      this.#slowdownMs = Math.min(Math.max(this.#slowdownMs * 2, this.#backoffMs), MAX_SLOWDOWN_MS);
    }
    this.#heldUntil = Math.max(this.#heldUntil, now + Math.max(retryAfterMs(head), this.#slowdownMs));
  }
}
