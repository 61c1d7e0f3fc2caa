import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import { extract } from './extract.ts';
import { isOcrPicture, readsContent, readsMediaType, typeOf } from './formats.ts';
import { LIMITS } from './limits.ts';
import { collect, fixture, mailOf, onDisk, readOne, removeFiles } from './testing/files.ts';

afterAll(removeFiles);

describe('text', () => {
  test('UTF-8 is passed on as the same bytes', async () => {
    const bytes = Buffer.from('int naïve = 1;\n');
    const { value } = await extract({ name: 'a.c', bytes })[Symbol.asyncIterator]().next();
    expect(value).toMatchObject({ type: 'code', unit: 'line', size: bytes.length });
    expect(value.text).toBe(bytes);
  });

  test.each([
    ['utf-8', true, 'Größe 井戸水'],
    ['utf-16le', true, 'Größe 井戸水'],
    ['utf-16be', true, 'Größe 井戸水'],
    ['utf-32le', true, 'Größe 井戸水'],
    ['utf-16le', false, 'Name,Größe\nwell,12'],
    ['utf-16be', false, 'Колодец стоит у дома'],
    ['cp1252', false, 'café'],
    ['cp1252', false, 'Müller'],
    ['cp1252', false, 'it’s “fine” – 5 €'],
    ['cp1250', false, 'Zażółć gęślą jaźń'],
    ['cp1252', false, 'Müller;Köln;12,50 €'],
    ['cp1252', false, 'It’s a “quoted” note – £5'],
    ['cp1250', false, 'Příliš žluťoučký kůň pije vodu ze studny'],
    ['cp1251', false, 'Колодец стоит у дома'],
    ['cp866', false, 'Колодец стоит у дома'],
    ['koi8-r', false, 'Колодец стоит у дома'],
    ['shift_jis', false, '井戸の水は冷たいです'],
    ['euc-jp', false, '井戸の水は冷たいです'],
    ['gbk', false, '这是一个中文文件'],
    ['big5', false, '這是一個中文文件'],
    ['euc-kr', false, '한국어 텍스트입니다'],
  ])('%s (byte order mark: %s) gives %s', async (encoding, addBOM, text) => {
    expect(await readOne('notes', iconv.encode(text, encoding, { addBOM }))).toMatchObject({ type: 'text', text });
  });

  test('an encoding shows even after a long stretch of ASCII', async () => {
    const text = `${'plain words\n'.repeat(20_000)}${'Колодец стоит у дома, и вода в нём холодная.\n'.repeat(30)}`;
    expect((await readOne('a.txt', iconv.encode(text, 'cp1251'))).text).toBe(text);
  });

  test('UTF-8 that is cut in mid-character is still UTF-8', async () => {
    const bytes = Buffer.concat([Buffer.from('Größe ändern, schön '), Buffer.from([0xe2])]);
    expect((await readOne('a.log', bytes)).text).toBe('Größe ändern, schön \ufffd');
  });

  test.each([`name,city\n${'José,São Paulo\n'.repeat(5)}\0\n`, 'Größe der Brunnen\nÅsa går på ön och köper bröd.\0\n'])(
    'a stray zero makes a text neither UTF-16 nor binary',
    async (text) => {
      expect((await readOne('a.csv', text)).text).toBe(text);
    },
  );

  test('every line end becomes a line feed, and a form feed is no page', async () => {
    expect((await readOne('a.txt', 'a\r\nb\rc\n\fd')).text).toBe('a\nb\nc\n d');
  });

  test('binary data is found by name, and is a problem only under the name of a text', async () => {
    const bytes = Buffer.from(Array.from({ length: 999 }, (_, at) => (at * 7919) % 251));
    expect(await readOne('core.bin', bytes)).toEqual({ type: 'other', text: '', size: 999 });
    expect((await readOne('a.txt', bytes)).problem).toMatch(/damaged/);
  });

  test('an empty file of any format is no problem', async () => {
    for (const name of ['a.txt', 'a.pdf', 'a.docx', 'a.zip']) expect((await readOne(name, '')).problem).toBeUndefined();
  });
});

describe('structured text', () => {
  test('Markdown gives its title and headings, and keeps its lines', async () => {
    const text = '# The [deep](x.md) `well`\n```sh\n# a comment\n```\nRope\n----\n## Bucket';
    const headings = ['# The [deep](x.md) `well`', 'Rope', '## Bucket'];
    expect(await readOne('a.md', text)).toMatchObject({ title: 'The deep well', headings, text });
  });

  test('front matter comes before the first heading', async () => {
    const document = await readOne(
      'a.md',
      '---\r\ntitle: "Survey"\r\nauthor: Team\r\ndate: 2024-05-06\r\n---\r\n# Other',
    );
    expect(document).toMatchObject({
      title: 'Survey',
      author: 'Team',
      date: Date.UTC(2024, 4, 6),
      headings: ['# Other'],
    });
  });

  test('JSON escapes do not hide words', async () => {
    const { text } = await readOne('a.json', String.raw`{"a": "caf\u00e9\nnext \ud83d\ude00 C:\\new"}`);
    expect(text).toBe(String.raw`{"a": "café next 😀 C:\new"}`);
  });

  test('a notebook gives cells and printed output, and no pictures', async () => {
    const outputs = [{ text: ['\x1b[31mdry\x1b[0m'] }, { data: { 'image/png': 'AAAA', 'text/plain': '<Figure>' } }];
    const cells = [
      { cell_type: 'markdown', source: ['# Depth\n', 'notes'] },
      { cell_type: 'code', source: 'plot()', outputs },
    ];
    const document = await readOne('a.ipynb', JSON.stringify({ cells }));
    expect(document).toMatchObject({ title: 'Depth', text: '# Depth\nnotes\n\nplot()\n\ndry\n\n<Figure>' });
  });

  test('XML gives text and values in its declared encoding, without tags', async () => {
    const xml =
      '<?xml version="1.0" encoding="iso-8859-2"?>\n<r xmlns="urn:x"><title>Łódź</title>\n<p id="w7">a <b>deep</b> well &amp; <![CDATA[<rope>]]></p></r>';
    const document = await readOne('a.xml', iconv.encode(xml, 'iso-8859-2'));
    expect(document).toMatchObject({ title: 'Łódź', text: 'Łódź\na deep well & <rope> w7' });
  });

  test('XML entities that a file defines are neither loaded nor expanded', async () => {
    const secret = onDisk('secret.txt', 'hidden');
    const { text } = await readOne('a.xml', `<!DOCTYPE r [<!ENTITY e SYSTEM "file://${secret}">]><r>seen &e;</r>`);
    expect(text).toContain('seen &e;');
    expect(text).not.toContain('hidden');
  });

  test.each([
    ['a.xml', '<a>'.repeat(100_000)],
    ['a.rtf', `{\\rtf1${'{'.repeat(100_000)}`],
  ])('%s nested past the limit is refused in words', async (name, content) => {
    expect((await readOne(name, content)).problem).toBe('Its markup is nested more than 512 levels deep.');
  });

  test('an SVG gives its labels only', async () => {
    const svg =
      '<svg><style>a{}</style><path d="M1 2"/><text><tspan y="1">ground</tspan><tspan>water</tspan><tspan y="2">map</tspan></text></svg>';
    expect(await readOne('a.svg', svg)).toMatchObject({ type: 'image', text: 'groundwater map' });
  });
});

describe('telling formats apart', () => {
  test('names, in any letter case', () => {
    expect(['A.PDF', 'b.tar.gz', 'c.Xlsx', 'LICENSE', 'd.mp3'].map(typeOf)).toEqual([
      'pdf',
      'archive',
      'spreadsheet',
      'other',
      'audio',
    ]);
    expect(['a.docx', 'README', 'a.mp4', 'a.jpg'].map(readsContent)).toEqual([true, true, false, false]);
    expect(['a.JPG', 'a.heic', 'a.pdf'].map(isOcrPicture)).toEqual([true, false, false]);
  });

  test('which replies are worth downloading', () => {
    expect(readsMediaType('Text/HTML; charset=utf-8', 'logo.png')).toBe(true);
    expect(readsMediaType('application/octet-stream', 'a.pdf')).toBe(true);
    expect(readsMediaType('application/octet-stream', 'a.bin')).toBe(false);
    expect(readsMediaType('text/css', 'a.css')).toBe(false);
  });

  test.each([
    ['download', 'letter.pdf', 'pdf'],
    ['download', 'letter.docx', 'document'],
    ['a.doc', 'letter.rtf', 'document'],
    ['a.doc', 'letter.docx', 'document'],
    ['a.docx', 'letter.doc', 'document'],
    ['a.pptx', 'sheets.ods', 'spreadsheet'],
  ])('%s that is really %s', async (name, real, type) => {
    expect(await readOne(name, fixture(real))).toMatchObject({ type, text: expect.stringContaining('Привет') });
  });

  test('an "Excel" export that is HTML or text', async () => {
    expect((await readOne('a.xls', '<html><table><tr><td>a<td>b</table>')).text).toBe('a b');
    expect((await readOne('a.xls', 'a\tb')).text).toBe('a\tb');
  });

  test.each(['1714996800.M12P34.mail.example.org', '1714996800.77_1.host,U=9:2,RS'])(
    'Maildir message %s',
    async (name) => {
      expect(await readOne(name, mailOf({ subject: 'Rope' }))).toMatchObject({ type: 'mail', title: 'Rope' });
    },
  );

  test('a note that starts like a header stays text', async () => {
    expect(await readOne('memo', 'Date: Monday\nFrom: the pump room\n\nDry.')).toMatchObject({ type: 'text' });
  });
});

describe('files on disk', () => {
  test('a file found by name has its size', async () => {
    expect(await collect({ name: 'a.mp3', path: onDisk('a.mp3', 'abc') })).toEqual([
      { type: 'audio', text: '', size: 3 },
    ]);
  });

  test('a missing file, and a text past the limit', async () => {
    const path = onDisk('a.txt', 'word '.repeat(2000));
    expect(await collect({ name: 'b.txt', path: `${path}.gone` })).toMatchObject([{ problem: 'It no longer exists.' }]);
    truncateSync(path, LIMITS.textBytes + 1);
    expect(await collect({ name: 'a.txt', path })).toMatchObject([{ problem: expect.stringContaining('250 MB') }]);
  });

  test.skipIf(process.platform === 'win32')('a pipe is not waited for', async () => {
    const path = join(dirname(onDisk('a', '')), 'pipe.txt');
    execFileSync('mkfifo', [path]);
    expect(await collect({ name: 'pipe.txt', path })).toMatchObject([{ problem: 'It is not a regular file.' }]);
  });
});
