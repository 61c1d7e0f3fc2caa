// Times a search, or a preview, as a user of each interface waits for it.
import { ANSWERS_THE_BOX, inWindow, toPaint } from '../app/window.ts';
import type { Bench } from './bench.ts';
import { milliseconds, serve } from './server.ts';

export interface Ask {
  query: string;
  prefix?: boolean;
  offset?: number;
  /** The location of the first hit, if its text is wanted. */
  previewOf?: string;
}

/** Opens the interface on a data folder, and lends `use` the function that gives an ask's wait in milliseconds. */
type Interface = (
  bench: Bench,
  data: string,
  use: (time: (ask: Ask) => Promise<number>) => Promise<void>,
) => Promise<void>;

/** The first search of a process also loads the search code, which only the command's user waits for each time. */
const FIRST = { query: 'first' };

const SHOWS_A_PREVIEW = `document.querySelector('.preview mark')`;
const SHOWS_LATER_ROWS = `!document.querySelector('#results [aria-posinset="1"], .result-waiting')`;

const scrollTo = (row: number): string => `{
  const list = document.querySelector('#results');
  list.scrollTop = list.scrollHeight * ${row} / list.querySelector('[aria-setsize]').ariaSetSize;
}`;

const byWindow: Interface = (_bench, data, use) =>
  inWindow(data, async (page) => {
    async function time({ query, prefix, offset, previewOf }: Ask): Promise<number> {
      await page.locator('#query').clear();
      await page.locator('#results').waitFor({ state: 'detached' });
      const paste = (): Promise<void> => page.keyboard.insertText(prefix ? query : `${query} `);
      const ms = await toPaint(page, 'beforeinput', paste, previewOf ? SHOWS_A_PREVIEW : ANSWERS_THE_BOX);
      return offset ? toPaint(page, 'scroll', () => page.evaluate(scrollTo(offset)), SHOWS_LATER_ROWS) : ms;
    }
    await time({ ...FIRST, previewOf: 'whatever comes first' });
    await use(time);
  });

const byHttp: Interface = async (_bench, data, use) => {
  const { api, stop } = await serve(data);
  try {
    await api.search(FIRST);
    await use(({ previewOf: location, ...request }) =>
      milliseconds(() => (location ? api.preview({ ...request, location }) : api.search(request))),
    );
  } finally {
    await stop();
  }
};

const byCommand: Interface = (bench, data, use) =>
  use(async ({ query, prefix, offset = 0, previewOf }) => {
    const search = ['search', '--offset', `${offset}`, ...(prefix ? ['--prefix'] : []), '--', query];
    return (await bench.dowser(data, ...(previewOf ? ['show', previewOf] : search))).seconds * 1000;
  });

export const INTERFACES = { window: byWindow, HTTP: byHttp, command: byCommand };
