import { type Common, withEngine } from '../engine.ts';
import { stopRequested, UsageError } from '../exit.ts';
import { findSources } from '../locations.ts';
import { isLoopback } from './guards.ts';
import { serveUntil } from './server.ts';

interface ServeOptions extends Common {
  host: string;
  port?: number;
  origin?: string;
  source?: string[];
  manage?: boolean;
  token?: string;
}

const TOKEN = /^[\x21-\x7e]{16,}$/;

export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, source, manage, token } = options;
  const origin = options.origin === undefined ? undefined : parseOrigin(options.origin);
  if (!source && !(isLoopback(host) && isLoopback(origin?.hostname ?? host))) {
    throw new UsageError('Other machines could reach that address, so name what they may search with --source SOURCE.');
  }
  if (token !== undefined && !TOKEN.test(token)) {
    throw new UsageError('A token needs at least 16 ASCII characters and no spaces. Leave it out to get a random one.');
  }
  const stopped = stopRequested();
  await withEngine('resident', options, async (engine) => {
    const only = await findSources(engine.api, source);
    await serveUntil(stopped, engine, { host, port, origin, only, manage, token });
  });
}

function parseOrigin(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url;
  throw new UsageError('--origin takes a scheme and a host with no path, such as https://search.example.org');
}
