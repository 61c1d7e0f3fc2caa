// The one place that knows whether this is the desktop app or a page from `dowser serve`.
import type { Api, MethodName } from '../../core/api/contract.ts';
import { connectHttp } from '../../core/api/http.ts';
import { isWebLocation } from '../../core/api/locations.ts';
import type { Shell } from '../../core/api/shell.ts';

export type Input<Name extends MethodName> = Parameters<Api[Name]>[0];
export type Output<Name extends MethodName> = Awaited<ReturnType<Api[Name]>>;

interface Connection extends Pick<Shell, 'onStatus' | 'onEngine' | 'open' | 'openLink' | 'copy'> {
  call<Name extends MethodName>(method: Name, input: Input<Name>): Promise<Output<Name>>;
  mayManage(): Promise<boolean>;
}

function overHttp(): Connection {
  const client = connectHttp();
  let tellEngine: Parameters<Shell['onEngine']>[0] | undefined;

  function onConnection(up: boolean): void {
    if (up) tellEngine?.({ state: 'running' });
    // A broken event stream gives no reason. A request does: the server is gone, or the token is wrong.
    else client.permissions().catch(({ message }) => tellEngine?.({ state: 'restarting', message }));
  }

  async function openLink(url: string): Promise<void> {
    if (isWebLocation(url)) window.open(url, '_blank', 'noopener,noreferrer');
  }

  return {
    call: client.call as Connection['call'],
    mayManage: async () => (await client.permissions()).manage,
    onStatus: (listener) => client.onStatus(listener, onConnection),
    onEngine(listener) {
      tellEngine = listener;
      return () => {
        tellEngine = undefined;
      };
    },
    async open(location) {
      await (isWebLocation(location) ? openLink(location) : client.download(location));
      return 'opened';
    },
    openLink,
    async copy(text) {
      if (!navigator.clipboard)
        throw new Error(`This browser copies only on https or localhost. Copy it from here: ${text}`);
      await navigator.clipboard.writeText(text);
    },
  };
}

/** Undefined in a browser. */
export const desktop = window.dowser;

export const connection = desktop ? ({ ...desktop, mayManage: async () => true } as Connection) : overHttp();

export const isLauncher = desktop !== undefined && location.hash === '#launcher';
