import type { Session } from 'electron';
import { parseSetCookie } from 'set-cookie-parser';

const SAME_SITE = { strict: 'strict', lax: 'lax', none: 'no_restriction' } as const;

/** Gives a session the `Set-Cookie` headers of a reply that the crawler got. */
export async function setCookies(session: Session, url: string, headers: string[]): Promise<void> {
  for (const { expires, maxAge, sameSite, ...cookie } of parseSetCookie(headers, { decodeValues: false })) {
    const ends = maxAge === undefined ? expires?.getTime() : Date.now() + maxAge * 1000;
    await session.cookies
      .set({
        ...cookie,
        url,
        expirationDate: ends === undefined || Number.isNaN(ends) ? undefined : Math.max(1, ends / 1000),
        sameSite: SAME_SITE[sameSite?.toLowerCase() as keyof typeof SAME_SITE] ?? 'unspecified',
      })
      // Chromium refuses what a browser would ignore, such as a cookie for another site.
      .catch(() => {});
  }
}
