// The browser's client of the JSON API that `dowser serve` offers. It imports no zod, to keep the page small.
import type { Api, MethodName } from './contract.ts';
import { UserError } from './errors.ts';
import type { Status } from './status.ts';

/** Names one person's history. Without it a caller has none. */
export const VISITOR_HEADER = 'Dowser-Visitor';

/** What the server lets its visitors do. */
export interface Permissions {
  /** Whether the contract's `manage` methods work. */
  manage: boolean;
}

export interface HttpClient {
  call<Name extends MethodName>(method: Name, input: Parameters<Api[Name]>[0]): ReturnType<Api[Name]>;
  permissions(): Promise<Permissions>;
  /** Reports the status now and on each change, and whether the server can be reached. Returns how to stop. */
  onStatus(listener: (status: Status) => void, onConnection?: (up: boolean) => void): () => void;
  /** Saves an indexed file, or a member of one, among the browser's downloads. */
  download(location: string): Promise<void>;
}

/** Talks to the server that sent this page. Takes the token out of the page's address and remembers it. */
export function connectHttp(): HttpClient {
  const token = takeToken();
  const headers = { Authorization: `Bearer ${token}`, [VISITOR_HEADER]: visitorId() };

  async function request(path: string, init?: RequestInit): Promise<Response> {
    const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => {
      throw new UserError('The server cannot be reached. Check that "dowser serve" is still running.');
    });
    if (response.ok) return response;
    // A proxy's own errors are not JSON.
    const refusal = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
    throw new UserError(refusal.error);
  }

  async function call(method: MethodName, input: unknown): Promise<unknown> {
    return (await request(method, { method: 'POST', body: JSON.stringify(input) })).json();
  }

  return {
    call: call as HttpClient['call'],
    permissions: async () => (await request('permissions')).json(),
    onStatus: (listener, onConnection) => followStatus(token, listener, onConnection),
    async download(location) {
      const response = await request(`original?${new URLSearchParams({ location })}`);
      const link = document.createElement('a');
      link.href = URL.createObjectURL(await response.blob());
      link.download = location.split(/[\\/]/).pop() ?? '';
      link.click();
      URL.revokeObjectURL(link.href);
    },
  };
}

// A cookie would also go to servers on this host's other ports; local storage belongs to one origin.
function takeToken(): string {
  const address = new URL(window.location.href);
  const given = address.searchParams.get('token');
  if (given) {
    localStorage.setItem('token', given);
    address.searchParams.delete('token');
    history.replaceState(null, '', address);
  }
  return localStorage.getItem('token') ?? '';
}

function visitorId(): string {
  // `crypto.randomUUID` is missing from pages on plain HTTP, as on an intranet.
  const id = localStorage.getItem('visitor') ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  localStorage.setItem('visitor', id);
  return id;
}

// A browser opens six connections to a server at most, so a hidden tab gives its own back.
function followStatus(
  token: string,
  listener: (status: Status) => void,
  onConnection?: (up: boolean) => void,
): () => void {
  let events: EventSource | undefined;
  const open = (): void => {
    events = new EventSource(`/api/events?${new URLSearchParams({ token })}`);
    events.onopen = () => onConnection?.(true);
    // It gives up only when the server answers with a refusal, whose reason the next call brings.
    events.onerror = () => onConnection?.(events?.readyState === EventSource.CLOSED);
    events.onmessage = (event) => listener(JSON.parse(event.data));
  };
  const followVisibility = (): void => {
    events?.close();
    if (!document.hidden) open();
  };
  open();
  document.addEventListener('visibilitychange', followVisibility);
  return () => {
    document.removeEventListener('visibilitychange', followVisibility);
    events?.close();
  };
}
