// Seeded mutations of the fixtures. Whatever a file holds, extraction has to end, and keep its promises.
import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import yauzl from 'yauzl';
import { QuickPages } from '../pdf/quick/pages.ts';
import { readRecords } from '../records.ts';
import {
  collect,
  compoundOf,
  fixture,
  mailOf,
  mboxOf,
  msgStreams,
  onDisk,
  removeFiles,
  streamOf,
  tarOf,
  zipOf,
} from './files.ts';
import { font, lines, pdfOf, stream } from './pdf.ts';

/** A number below `bound` at each call (mulberry32). */
function randomFrom(seed) {
  let state = seed;
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) % Math.max(1, bound);
  };
}

const EDGE_NUMBERS = [0, 1, 2, 3, 0xff, 0xffff, 0x7fffffff, 0xfffffffe, 0xffffffff];
const SYNTAX = [
  '<',
  '>',
  '</',
  '<!--',
  '&',
  '"',
  '{',
  '}',
  '\\',
  '(',
  '[',
  '<<',
  '\r',
  '\f',
  '\0',
  '-1',
  '99999999999',
];

function mutate(original, random) {
  let bytes = Buffer.from(original);
  for (let count = 1 + random(6); count > 0 && bytes.length > 8; count--) {
    const at = random(bytes.length - 4);
    const piece = bytes.subarray(at, at + random(64));
    const splice = (insert, end = at) => Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(end)]);
    // Most changes keep the length, or offsets would no longer lead anywhere and little would be read.
    const kind = random(16);
    if (kind < 4) bytes[at] = random(256);
    else if (kind < 8) bytes.writeUInt32LE(EDGE_NUMBERS[random(EDGE_NUMBERS.length)], at & ~1);
    else if (kind < 10) bytes.write(SYNTAX[random(SYNTAX.length)], at, 'latin1');
    else if (kind < 13) piece.copy(bytes, random(bytes.length));
    else if (kind === 13) bytes = splice(Buffer.concat(Array(1 + random(600)).fill(piece)));
    else bytes = splice(Buffer.alloc(0), kind === 14 ? at + piece.length : bytes.length);
  }
  return bytes;
}

async function partsOf(zip) {
  const file = await yauzl.fromBufferPromise(zip);
  const parts = [];
  for await (const entry of file.eachEntry()) {
    if (/\.(xml|rels)$/.test(entry.fileName))
      parts.push([entry.fileName, await buffer(await file.openReadStreamPromise(entry))]);
  }
  return parts;
}

const PAGE = `<!doctype html><title>Well</title><base href="/a/"><meta http-equiv=refresh content="0;url=b"><nav><a href=x>Home</a></nav>
<main><h1>Water &amp; rock</h1><pre>a\n b</pre><svg><text>t</text></svg><script>if (a<b) c()</script><table><tr><td>1<td>2</table></main>`;
const MAP =
  '1 beginbfchar <41> <00660069> endbfchar 2 beginbfrange <61> <7a> <0061> <30> <31> [<0041> <0042>] endbfrange';
const SENTENCE = 'a line of text that is long enough to be more than a stamp';

/** Each is a name and a function from a source of randomness to a damaged file. */
export async function samples() {
  const whole = (name, content) => [name, (random) => mutate(Buffer.from(content), random)];
  const insideZip = async (name) => {
    const parts = await partsOf(fixture(name));
    return [
      name,
      (random) =>
        zipOf(parts.map(([path, content]) => [path, random(3) ? content : mutate(content, random), { method: 0 }])),
    ];
  };
  const insideCompound = (name, ...names) => {
    const streams = names.map((inner) => [inner, streamOf(fixture(name), inner)]);
    return [
      name,
      (random) => compoundOf(Object.fromEntries(streams.map(([inner, content]) => [inner, mutate(content, random)]))),
    ];
  };
  const mail = mailOf({ attachments: { 'a.txt': 'attached', 'b.zip': zipOf({ 'c.txt': 'packed' }) } });
  const tar = await tarOf({ 'a.txt': 'one', [`${'long/'.repeat(30)}b.html`]: PAGE });
  const msg = {
    ...msgStreams({ '0037': 'Subject', 1009: compressedRtf() }),
    ...msgStreams({ 3707: 'a.txt', 3701: Buffer.from('a') }, '__attach_version1.0_#00000000/'),
  };
  const pdf = pdfOf([`${lines(SENTENCE, 'bro-', 'ken')} q 1 0 0 1 5 5 cm /X Do Q`], {
    objects: [
      font('/Encoding << /Differences [32 /space /hyphen] >> /ToUnicode 5 0 R'),
      stream(MAP),
      stream('BT /F 9 Tf [(a) -300 <62>] TJ ET', '/Subtype /Form'),
    ],
    resources: '/XObject << /X 6 0 R >>',
  });
  return [
    ...[
      'letter.doc',
      'letter.docx',
      'letter.rtf',
      'letter.fodt',
      'letter.pdf',
      'sheets.xls',
      'sheets.fods',
      'slides.fodp',
    ].map((name) => whole(name, fixture(name))),
    ...(await Promise.all(['letter.docx', 'letter.odt', 'sheets.xlsx', 'slides.pptx'].map(insideZip))),
    insideCompound('letter.doc', 'WordDocument', '1Table', '\x05SummaryInformation'),
    insideCompound('sheets.xls', 'Workbook'),
    insideCompound('slides.ppt', 'PowerPoint Document', 'Current User'),
    whole('a.pdf', pdf),
    whole('a.msg', compoundOf(msg)),
    whole('a.mbox', mboxOf([mail, mail])),
    whole('a.tar', tar),
    whole('a.tgz', gzipSync(tar)),
    whole('a.zip', zipOf({ 'a.eml': mail, 'b.md': '# b' })),
    whole('a.html', PAGE),
    whole('a.xml', PAGE),
    whole('a.svg', PAGE),
    whole('a.md', '---\ntitle: A\n---\n# [One](x)\n```\n# no\n```\nTwo\n===\n'),
    whole('a.ipynb', JSON.stringify({ cells: [{ cell_type: 'markdown', source: ['# A'], outputs: [{ text: 'b' }] }] })),
    whole('a.jsonl', '{"_id":1,"title":"a","text":"caf\\u00e9"}\r\n{"id":"b","text":["c"],"date":"2024"}\n'),
  ];
}

/** The example of the compression's specification (MS-OXRTFCP 3.1.1), which reads "hello world". */
export function compressedRtf() {
  return Buffer.from(
    '2d0000002b0000004c5a4675f1c5c7a703000a007263706731323542320af32068656c090020627705b06c647d0a800fa0',
    'hex',
  );
}

export async function fuzzOnce([name, make], seed) {
  const bytes = make(randomFrom(seed));
  const label = `${name}, seed ${seed}`;
  const documents = await collect({ name, bytes, url: 'https://example.org/a' });
  assert.equal(documents.filter(({ member }) => member === undefined).length, 1, label);
  assert.equal(new Set(documents.map(({ member }) => member)).size, documents.length, label);
  for (const { text, unit = 'line', title = '' } of documents) {
    assert.ok(text.length <= 100 * bytes.length + 1000, `${label}: runaway text`);
    assert.doesNotMatch(text + title, unit === 'line' ? /[\r\f]/ : /\r/, label);
  }
  // PDFium turns many damaged files away before the quick reader would see them.
  if (name.endsWith('.pdf')) QuickPages.open(bytes, 1)?.text(0);
  if (name.endsWith('.jsonl')) {
    for (const record of readRecords(onDisk(name, bytes))) assert.ok(record.problem ?? record.id, label);
    removeFiles();
  }
  return documents;
}
