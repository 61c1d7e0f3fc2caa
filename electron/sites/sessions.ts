import { type Cookie, type Session, session } from 'electron';
import { dropCookies, loadCookies, storeCookies, storedSources } from './vault.ts';

const SAVE_AFTER_MS = 5_000;

export function urlOfCookie({ secure, domain = '', path = '/' }: Cookie): string {
  return `${secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}${path}`;
}

/** One browser session for each site, kept in memory and shared with nothing. Only its cookies are ever stored. */
export class SiteSessions {
  private readonly sessions = new Map<number, Promise<Session>>();
  private readonly turns = new Map<number, Promise<unknown>>();
  private readonly signed = new Set(storedSources());
  private readonly unsaved = new Set<number>();
  private timer?: NodeJS.Timeout;

  signedIn(): number[] {
    return [...this.signed];
  }

  of(source: number): Promise<Session> {
    const own = this.sessions.get(source) ?? this.restore(source);
    this.sessions.set(source, own);
    return own;
  }

  /** Signing in and rendering each set the session's network rules, so only one may use it at a time. */
  inTurn<Result>(source: number, work: (own: Session) => Promise<Result>): Promise<Result> {
    const result = Promise.resolve(this.turns.get(source)).then(async () => work(await this.of(source)));
    this.turns.set(
      source,
      result.catch(() => {}),
    );
    return result;
  }

  async markSignedIn(source: number): Promise<void> {
    this.signed.add(source);
    this.unsaved.add(source);
    await this.save();
  }

  async forget(source: number): Promise<void> {
    this.signed.delete(source);
    await dropCookies(source);
    await (await this.sessions.get(source))?.clearData();
  }

  /** Forgets the sessions of sources that have been removed. */
  async keepOnly(sources: number[]): Promise<void> {
    const gone = this.signedIn().filter((source) => !sources.includes(source));
    await Promise.all(gone.map((source) => this.forget(source)));
  }

  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const source of [...this.unsaved]) {
      this.unsaved.delete(source);
      const cookies = await (await this.of(source)).cookies.get({});
      if (this.signed.has(source)) await storeCookies(source, cookies);
      // The user may have signed out while that was written.
      if (!this.signed.has(source)) await dropCookies(source);
    }
  }

  private async restore(source: number): Promise<Session> {
    const own = session.fromPartition(`site-${source}`);
    const cookies = await loadCookies(source);
    // The file stays, for a run in which the keychain is unlocked.
    if (!cookies) this.signed.delete(source);
    for (const cookie of cookies ?? []) {
      const domain = cookie.hostOnly ? undefined : cookie.domain;
      await own.cookies.set({ ...cookie, domain, url: urlOfCookie(cookie) }).catch(() => {});
    }
    own.cookies.on('changed', () => {
      if (!this.signed.has(source)) return;
      this.unsaved.add(source);
      this.timer ??= setTimeout(() => this.save().catch(console.error), SAVE_AFTER_MS);
    });
    return own;
  }
}
