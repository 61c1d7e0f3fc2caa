// The contract over HTTP.
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { streamSSE } from 'hono/streaming';
import { contract } from '../../core/api/contract.ts';
import { dispatch, isMethod } from '../../core/api/dispatch.ts';
import { type Permissions, VISITOR_HEADER } from '../../core/api/http.ts';
import type { Engine } from '../../core/engine/engine.ts';
import type { StatusFeed } from './status-feed.ts';

const MAX_BODY_BYTES = 4 * 2 ** 20;
const VISITOR = /^[\w-]{1,100}$/;
/** Stands in for callers who name no visitor, who would otherwise get the owner's history. Nobody can write to it. */
const NOBODY = '(nobody)';

function refuse(status: 400 | 403 | 404 | 413, message: string): never {
  throw new HTTPException(status, { message });
}

const tooLarge = (): never => refuse(413, 'A request may have 4 MB at most.');
const countBody = bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge });

/** Counting makes a web stream of the body, which costs more than a search. A declared length needs none. */
const limitBody: MiddlewareHandler = (context, next) => {
  const declared = context.req.header('Content-Length');
  if (declared === undefined) return countBody(context, next);
  return Number(declared) > MAX_BODY_BYTES ? tooLarge() : next();
};

export function apiRoutes(engine: Engine, feed: StatusFeed, { only, manage }: Permissions & { only?: number[] }): Hono {
  async function call(context: Context, name: string, input: unknown): Promise<Response> {
    if (!isMethod(name)) refuse(404, `There is no method "${name}".`);
    const { access } = contract[name];
    const named = context.req.header(VISITOR_HEADER) ?? '';
    const visitor = VISITOR.test(named) ? named : NOBODY;
    if (access === 'manage' && !manage)
      refuse(403, 'This server is read-only. To allow changes, start it with --manage.');
    if (access === 'personal' && visitor === NOBODY) {
      refuse(400, `Say whose history this is with a ${VISITOR_HEADER} header of letters, digits and dashes.`);
    }
    return context.json((await dispatch(engine.apiFor({ only, visitor }), name, input)) ?? null);
  }

  async function original(context: Context): Promise<Response> {
    const location = context.req.query('location');
    const known = location && (await engine.apiFor({ only, visitor: NOBODY }).describe({ location }));
    if (!known) refuse(404, 'That location is not in the index.');
    const { name, bytes } = await engine.original(location, only);
    return context.body(bytes as Uint8Array<ArrayBuffer>, 200, {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': attachment(name),
    });
  }

  return new Hono()
    .get('/permissions', (context) => context.json({ manage } satisfies Permissions))
    .get('/events', (context) => streamSSE(context, (stream) => feed.follow(stream)))
    .get('/original', original)
    .get('/status', (context) => call(context, 'status', undefined))
    .get('/search', (context) => call(context, 'search', searchParameters(context.req.query())))
    .post('/:method', limitBody, async (context) =>
      call(context, context.req.param('method'), parse(await context.req.text())),
    );
}

function parse(body: string): unknown {
  try {
    return body === '' ? undefined : JSON.parse(body);
  } catch {
    return refuse(400, 'The request is not valid JSON.');
  }
}

function searchParameters({ q, query = q, token: _, ...others }: Record<string, string>): unknown {
  const typed = (text: string): unknown => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);
  return { ...Object.fromEntries(Object.entries(others).map(([name, text]) => [name, typed(text)])), query };
}

/** RFC 6266: a plain name for old clients, then the exact one. */
function attachment(name: string): string {
  const exact = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  return `attachment; filename="${name.replace(/[^\w .()-]/g, '_')}"; filename*=UTF-8''${exact}`;
}
