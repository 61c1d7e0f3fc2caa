/** Where a group's text goes. Notes, headers and text boxes follow the body, so that they break no sentence. */
export type Destination = 'body' | 'notes' | 'title' | 'author' | 'fonts' | 'date' | 'info' | 'none';

function each<Value>(words: string, value: Value): [string, Value][] {
  return words.split(/\s+/).map((word) => [word, value]);
}

export const DESTINATIONS = new Map<string, Destination>([
  ...each<Destination>(
    'footnote annotation header headerl headerr headerf footer footerl footerr footerf shptxt dptxbxtext',
    'notes',
  ),
  ...each<Destination>(
    `colortbl stylesheet pict objdata fldinst sp shprslt nonshppict nonesttables listtable revtbl xe tc
    pntext listtext ftnsep ftnsepc aftnsep aftnsepc`,
    'none',
  ),
  // These hold other destinations, and no text of their own.
  ...each<Destination>('info shpinst do', 'info'),
  ...each<Destination>('creatim revtim', 'date'),
  ['title', 'title'],
  ['author', 'author'],
  ['fonttbl', 'fonts'],
]);

export const CHARACTERS = new Map<string, string>([
  ...each('par line sect page column row nestrow', '\n'),
  ['\n', '\n'],
  ['\r', '\n'],
  ...each('tab cell nestcell', '\t'),
  ...each('~ emspace enspace qmspace', ' '),
  ['_', '-'],
  ['emdash', '—'],
  ['endash', '–'],
  ['bullet', '•'],
  ['lquote', '‘'],
  ['rquote', '’'],
  ['ldblquote', '“'],
  ['rdblquote', '”'],
]);

/** The code page of each `\fcharset`. */
export const CHARSETS = new Map([
  [0, 1252],
  [77, 10000],
  [128, 932],
  [129, 949],
  [134, 936],
  [136, 950],
  [161, 1253],
  [162, 1254],
  [163, 1258],
  [177, 1255],
  [178, 1256],
  [186, 1257],
  [204, 1251],
  [222, 874],
  [238, 1250],
  [254, 437],
  [255, 850],
]);
