import { describe, expect, test } from 'vitest';
import { NumberFormats } from './office/sheets.ts';
import { compoundOf, fixture, readOne, streamOf, zipOf } from './testing/files.ts';

const SCRIPTS = 'Café Größe Привет 井戸水';
const METADATA = { title: 'Well survey', author: 'Survey team' };
const DAY = /^2024-05-0[5-7]/;

describe('one document in each format', () => {
  test.each(['doc', 'docx', 'odt', 'fodt', 'rtf'])('letter.%s', async (extension) => {
    const document = await readOne(`letter.${extension}`, fixture(`letter.${extension}`));
    expect(document).toMatchObject({ type: 'document', ...METADATA });
    expect(new Date(document.date).toISOString()).toMatch(DAY);
    // Every word once: sentences whole around notes and links, with no field code and no deleted text.
    expect(document.text.split(/\s*[\n\t]\s*/).sort()).toEqual([
      'A final linked word stays.',
      'Boxed badger',
      SCRIPTS,
      'Comment crane',
      'Finding water',
      'Footer ferret',
      'Footnote finch',
      'Header heron',
      'The groundwater lies deep in summer.',
      'left',
      'right',
    ]);
  });

  test.each(['docx', 'odt'])('headings of letter.%s', async (extension) => {
    expect((await readOne(`a.${extension}`, fixture(`letter.${extension}`))).headings).toEqual(['Finding water']);
  });

  test.each(['xls', 'xlsx', 'ods', 'fods'])('sheets.%s', async (extension) => {
    const document = await readOne(`sheets.${extension}`, fixture(`sheets.${extension}`));
    expect(document).toMatchObject({
      type: 'spreadsheet',
      unit: 'sheet',
      sectionNames: ['Costs', 'Places'],
      ...METADATA,
    });
    const [costs, places] = document.text.split('\f').map((sheet) => sheet.split('\n'));
    const lines = [
      'Costs',
      'Pump\t1,234.50\t9 March 2024\t-7',
      'Comment crane',
      'Boxed badger',
      'Header heron',
      'Footer ferret',
    ];
    expect(costs).toEqual(expect.arrayContaining(lines));
    expect(places).toContain(SCRIPTS);
  });

  test.each(['ppt', 'pptx', 'odp'])('slides.%s', async (extension) => {
    expect(await readOne(`slides.${extension}`, fixture(`slides.${extension}`))).toMatchObject({
      type: 'presentation',
      unit: 'slide',
      text: `Finding water\nComment crane\f${SCRIPTS}\nSpeaker swift`,
      headings: ['Finding water'],
      ...METADATA,
    });
  });

  test("a master page's own text counts for the first slide", async () => {
    expect((await readOne('slides.fodp', fixture('slides.fodp'))).text.split('\f')[0]).toContain('Master marten');
  });
});

function biff(type, ...parts) {
  const data = Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
  return Buffer.concat([Buffer.from([type & 0xff, type >> 8, data.length, 0]), data]);
}

const BEGIN = biff(0x809, '\0\x06\x05\0');

const relate = (...pairs) =>
  `<Relationships>${pairs.map(([kind, target]) => `<Relationship Id="${kind}" Type="x/${kind}" Target="${target}"/>`).join('')}</Relationships>`;

describe('details of the formats', () => {
  test('an xls string that changes width across records, and the text of a formula', async () => {
    const strings = [
      biff(0xfc, '\x01\0\0\0\x01\0\0\0', '\x04\0\0ab'),
      biff(0x3c, '\x01', Buffer.from('井戸', 'utf16le')),
    ];
    const start = BEGIN.length + 13 + Buffer.concat(strings).length;
    const cells = [biff(0xfd, Buffer.alloc(10)), biff(0x06, Buffer.alloc(12), '\xff\xff'), biff(0x207, '\x03\0\0sum')];
    const book = Buffer.concat([BEGIN, biff(0x85, [start, 0, 0, 0, 0, 0], '\x01\0S'), ...strings, BEGIN, ...cells]);
    expect((await readOne('a.xls', compoundOf({ Workbook: book }))).text).toBe('S\nab井戸\tsum');
  });

  test('an xlsx with inline strings, prefixed names and dates from 1904', async () => {
    const book = zipOf({
      '_rels/.rels': relate(['officeDocument', '/xl/Book.xml']),
      'xl/book.xml': '<x:workbook><x:workbookPr date1904="1"/><x:sheet name="S" r:id="worksheet"/></x:workbook>',
      'xl/_rels/book.xml.rels': relate(['worksheet', 'my%20sheet.xml'], ['styles', 'styles.xml']),
      'xl/styles.xml':
        '<s><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></s>',
      'xl/my sheet.xml': `<w><row><c t="inlineStr"><is><r><t>in</t></r><r><t>line</t></r><rPh><t>no</t></rPh></is></c>
        <c s="1"><v>1</v></c><c><f>A1</f><v>0.30000000000000004</v></c><c t="b"><v>1</v></c><c><v>4006381333931</v></c></row></w>`,
    });
    expect((await readOne('a.xlsx', book)).text).toBe('S\ninline\t1904-01-02\t0.3\tTRUE\t4006381333931');
  });

  test.each([
    [31, 45360, '2024-03-09'],
    [57, 45360, '2024-03-09'],
    [32, 0.5, '12:00'],
    [56, 45360, '2024-03-09 0:00'],
  ])('the East Asian date format %d, which no workbook writes down', (id, value, text) => {
    const formats = new NumberFormats();
    formats.styles.push(id);
    expect(formats.show(value, 0)).toBe(text);
  });

  test('an emoji as Word saves it', async () => {
    const letter = zipOf({
      '_rels/.rels': relate(['officeDocument', 'word/document.xml']),
      'word/document.xml': `<w:document><w:p><w:t>Well </w:t><mc:AlternateContent><mc:Choice><w16se:symEx w16se:char="1F60A"/>
        </mc:Choice><mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent><w16se:symEx w16se:char="FFFFFF"/></w:p></w:document>`,
    });
    expect((await readOne('a.docx', letter)).text).toBe('Well 😊');
  });

  test.each([
    [String.raw`\ansicpg1251 \'e2\'ee\'e4\'e0`, 'вода'],
    [String.raw`{\fonttbl{\f1\fcharset128 M;}}\f1\'90\'85`, '水'],
    [String.raw`\uc2\u27700\'90\'85 \uc1\u-10179?\u-8704?`, '水 😀'],
    [String.raw`a{\*\unknown b}{\pict\bin2 }{ff}c\-d \{e\}`, 'acd {e}'],
  ])('RTF %s', async (body, text) => {
    expect((await readOne('a.rtf', `{\\rtf1${body}}`)).text).toBe(text);
  });

  test('an RTF file that is cut short gives what it has, and says so', async () => {
    expect(await readOne('a.rtf', '{\\rtf1 first part')).toMatchObject({
      text: 'first part',
      problem: expect.stringContaining('ends too soon'),
    });
  });
});

describe('books', () => {
  const book = (extra = {}) =>
    zipOf({
      'META-INF/container.xml': '<container><rootfile full-path="b/book.opf"/></container>',
      'b/book.opf': `<package><dc:title>Wells</dc:title><dc:creator>Team</dc:creator><item id="1" href="z%201.xml"/>
        <item id="2" href="../a.xhtml"/><itemref idref="1"/><itemref idref="2"/></package>`,
      'a.xhtml': '<html><title/><p>Second</p></html>',
      'b/z 1.xml': '<html><h1>First</h1></html>',
      ...extra,
    });
  const encrypting = (path) => ({ 'META-INF/encryption.xml': `<e><enc:CipherReference URI="${path}"/></e>` });

  test('chapters come in the order of the spine; a hidden font locks nothing', async () => {
    const expected = {
      type: 'ebook',
      title: 'Wells',
      author: 'Team',
      text: 'First\fSecond',
      unit: 'chapter',
      headings: ['First'],
    };
    expect(await readOne('a.epub', book(encrypting('font.otf')))).toMatchObject(expected);
  });

  test('copy protection is reported', async () => {
    expect((await readOne('a.epub', book(encrypting('a.xhtml')))).problem).toMatch(/locked/);
  });
});

describe('bad files', () => {
  function changed(name, stream, change) {
    const content = streamOf(fixture(name), stream);
    change(content);
    return compoundOf({ [stream]: content }, fixture(name));
  }

  test.each([
    ['a.pdf', fixture('locked.pdf')],
    ['a.docx', compoundOf({ EncryptionInfo: Buffer.alloc(8), EncryptedPackage: Buffer.alloc(8) })],
    ['a.doc', changed('letter.doc', 'WordDocument', (stream) => stream.writeUInt8(stream[11] | 1, 11))],
    ['a.xls', compoundOf({ Workbook: Buffer.concat([BEGIN, biff(0x2f, '\x01\0')]) })],
    ['a.ppt', changed('slides.ppt', 'Current User', (stream) => stream.writeUInt32LE(0xf3d1c4df, 12))],
    ['a.odt', zipOf({ 'content.xml': 'noise', 'META-INF/manifest.xml': '<m><manifest:encryption-data/></m>' })],
  ])('%s is locked', async (name, bytes) => {
    expect(await readOne(name, bytes)).toMatchObject({ text: '', problem: 'It is locked with a password.' });
  });

  test.each(['letter.doc', 'letter.docx', 'letter.odt', 'letter.pdf', 'sheets.xls', 'slides.ppt'])(
    'half of %s is damaged',
    async (name) => {
      const whole = fixture(name);
      expect((await readOne(name, whole.subarray(0, whole.length / 2))).problem).toMatch(/damaged/);
    },
  );

  test('a compound file whose sectors form a loop is damaged', async () => {
    const bytes = fixture('letter.doc');
    const directory = bytes.readUInt32LE(48);
    bytes.writeUInt32LE(directory, (bytes.readUInt32LE(76) + 1) * 512 + directory * 4);
    expect((await readOne('a.doc', bytes)).problem).toMatch(/damaged/);
  });
});
