import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, describe, expect, test } from 'vitest';
import { PdfPage } from './pdf/page.ts';
import { withPdf } from './pdf/pdfium.ts';
import { QuickPages } from './pdf/quick/pages.ts';
import { encodePng } from './pdf/render.ts';
import { renderPage } from './render.ts';
import { fixture, onDisk, readAll, readOne, removeFiles } from './testing/files.ts';
import { bitmapOf, font, lines, pdfOf, scanOf, stream } from './testing/pdf.ts';

afterAll(removeFiles);

const LONG = 'This line is long enough to count as the text of a page.';
const OCR = { ocr: { languages: [], pictures: false } };

describe('text', () => {
  test('pages, metadata, and a heartbeat for each page', async () => {
    let beats = 0;
    const pdf = pdfOf([lines(LONG), '', lines('Third')], {
      info: "/Title (Wells) /Author (Team) /CreationDate (D:20240506140000+02'00')",
    });
    const document = await readOne('a.pdf', pdf, { heartbeat: () => beats++ });
    expect(document).toMatchObject({
      text: `${LONG}\f\fThird`,
      unit: 'page',
      title: 'Wells',
      author: 'Team',
      date: Date.UTC(2024, 4, 6, 12),
    });
    expect(document.needsOcr).toBeUndefined();
    expect(beats).toBe(3);
  });

  test('a title that a program made up is dropped', async () => {
    expect((await readOne('a.pdf', pdfOf([''], { info: '/Title (Microsoft Word - a.doc)' }))).title).toBeUndefined();
  });

  test.each([[[]], [[LONG]]])(
    'a word broken at a line end is rejoined, and a compound keeps its hyphen',
    async (more) => {
      const { text } = await readOne(
        'a.pdf',
        pdfOf([lines('ground-', 'water, well-', 'known, anti-', 'Roman', ...more), lines('Well-known')]),
      );
      expect(text).toMatch(/^groundwater, well-known, anti-Roman/);
    },
  );

  test('ligatures and loose accents become letters', async () => {
    const objects = [font('/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /uniFB01 /dieresis] >>')];
    expect((await readOne('a.pdf', pdfOf([lines('\\001ne M\\002uller', LONG)], { objects }))).text).toMatch(
      /^fine Müller/,
    );
  });

  test('comments, form fields and attached files', async () => {
    const entries =
      '/Annots [<< /Subtype /Text /Contents (Check this) >> << /Subtype /Widget /FT /Tx /V (Typed in) >>]';
    const catalog = '/Names << /EmbeddedFiles << /Names [(a) << /F (a.txt) /EF << /F 5 0 R >> >>] >> >>';
    const documents = await readAll(
      'a.pdf',
      pdfOf([{ content: lines(LONG), entries }], { catalog, objects: [font(), stream('attached')] }),
    );
    expect(documents).toMatchObject([{ text: `${LONG}\nCheck this\nTyped in` }, { member: 'a.txt', text: 'attached' }]);
  });

  test('a form field that keeps its value apart from where it shows', async () => {
    const objects = [
      font(),
      '<< /FT /Tx /T (name) /V (Typed in) /Kids [6 0 R] >>',
      '<< /Subtype /Widget /Parent 5 0 R >>',
    ];
    const pdf = pdfOf([{ content: lines(LONG), entries: '/Annots [6 0 R]' }], {
      objects,
      catalog: '/AcroForm << /Fields [5 0 R] >>',
    });
    expect((await readOne('a.pdf', pdf)).text).toBe(`${LONG}\nTyped in`);
  });

  test('a hyphen that the font calls soft stays where it cannot be a break in a word', async () => {
    const objects = [
      font('/Encoding /WinAnsiEncoding /ToUnicode 5 0 R'),
      stream('1 beginbfchar <2d> <00ad> endbfchar'),
    ];
    const { text } = await readOne('a.pdf', pdfOf([lines('INV-2024-05, anti-Roman ground-water', LONG)], { objects }));
    expect(text).toMatch(/^INV-2024-05, anti-Roman groundwater/);
  });

  test('a file that opens without a password is read', async () => {
    expect((await readOne('a.pdf', fixture('restricted.pdf'))).text).toBe(LONG);
  });
});

describe('the quick reader', () => {
  const show = (operators) => `BT /F 10 Tf 72 700 Td ${operators} ET`;
  const map = stream(
    '1 beginbfchar <41> <00660069> endbfchar 2 beginbfrange <42> <43> <0431> <44> <45> [<4e95> <6238>] endbfrange',
  );
  const form = {
    objects: [font(), stream(show('(inner) Tj'), '/Subtype /Form /BBox [0 0 612 792] /Matrix [1 0 0 1 0 -50]')],
    resources: '/XObject << /X 5 0 R >>',
  };

  test.each([
    ['kerning and gaps', pdfOf([show('[(gro) 30 (und) -20 (water) -400 (level)] TJ')])],
    ['words placed one by one', pdfOf([show("(deep) Tj 30 0 Td (we) Tj 12 0 Td (ll) Tj 0 -12 TD (next) Tj (last) '")])],
    ['turned and scaled text', pdfOf([`q 0 2 -2 0 1600 0 cm ${show('[(up) -500 (wards)] TJ')} Q`])],
    ['escapes', pdfOf([show('(a \\(b\\) (c) caf\\351 lo\\\nng) Tj % note\n<2068 6578> Tj')])],
    [
      'a map to Unicode',
      pdfOf([show('(ABC DE) Tj')], { objects: [font('/Encoding /WinAnsiEncoding /ToUnicode 5 0 R'), map] }),
    ],
    ['replacement text', pdfOf([show('(o) Tj /Span << /ActualText (ffi) >> BDC (X) Tj EMC (ce) Tj')])],
    ['text drawn twice for bold', pdfOf([show('(bold) Tj 0.3 0 Td (bold) Tj')])],
    ['a form', pdfOf([`${show('(outer) Tj')} /X Do`], form)],
    ["a word processor's file", fixture('letter.pdf')],
    ['object and cross-reference streams', fixture('packed.pdf')],
  ])('gives the same words as PDFium: %s', async (_, pdf) => {
    const expected = await withPdf(pdf, (pdfium, document) =>
      PdfPage.use(pdfium, document, 0, (page) => page.rawText()),
    );
    const words = (text) => text.trim().split(/\s+/);
    expect(words(QuickPages.open(pdf, 1).text(0))).toEqual(words(expected));
  });

  test('keeps a gap that comes before an empty string', () => {
    expect(QuickPages.open(pdfOf([show('[(a) -400 ()] TJ (file) Tj')]), 1).text(0)).toBe('a file');
  });

  test("knows TeX's brackets, which would otherwise stick to a word as letters", () => {
    const objects = [font('/Encoding << /Differences [97 /a 104 /angbracketleft /angbracketright] >>')];
    expect(QuickPages.open(pdfOf([show('(hai) Tj')], { objects }), 1).text(0)).toBe('⟨a⟩');
  });

  test.each([
    ['an unknown glyph', pdfOf([show('(A) Tj')], { objects: [font('/Encoding << /Differences [65 /g17] >>')] })],
    ['right-to-left text', pdfOf([show('(A) Tj')], { objects: [font('/Encoding << /Differences [65 /uni05D0] >>')] })],
    ['wide letter spacing', pdfOf([show('3 Tc (ab) Tj')])],
    [
      'a form that draws itself',
      pdfOf(['/X Do'], { ...form, objects: [font(), stream('/X Do /X Do', '/Subtype /Form')] }),
    ],
    [
      'a wrong offset',
      Buffer.from(
        pdfOf([show('(a) Tj')])
          .toString()
          .replace('%PDF-1.7', '%PDF-1.7\n%a comment'),
      ),
    ],
    ['encryption', fixture('restricted.pdf')],
  ])('leaves to PDFium: %s', (_, pdf) => {
    expect(QuickPages.open(pdf, 1)?.text(0)).toBeUndefined();
  });
});

describe('OCR', () => {
  test('only scanned pages wait for it, and it reads them', async () => {
    const pdf = await scanOf('The water table is falling', [lines(LONG)]);
    expect(await readOne('a.pdf', pdf)).toMatchObject({ text: `${LONG}\f`, needsOcr: true });
    expect(await readOne('a.pdf', pdf, OCR)).toMatchObject({
      text: `${LONG}\fThe water table is falling`,
      needsOcr: undefined,
    });
  });

  test('pictures are read only on request, every page of them', async () => {
    const png = encodePng(await bitmapOf('Receipt for one pump'));
    const ocr = { languages: [], pictures: true };
    expect((await readOne('a.png', png, OCR)).text).toBe('');
    expect((await readOne('a.png', png, { ocr })).text).toBe('Receipt for one pump');
    expect((await readOne('a.tif', fixture('two-pages.tif'), { ocr })).text).toBe('First sheet\fSecond sheet');
    expect((await readOne('a.png', png.subarray(0, 100), { ocr })).problem).toMatch(/damaged/);
    png.writeUInt32BE(1_000_000, 16);
    expect((await readOne('a.png', png, { ocr })).problem).toMatch(/120 million pixels/);
  });

  test('more languages are files; a bad one is named and costs no other text', async () => {
    const pdf = await scanOf('Deep water', [lines(LONG)]);
    const good = createRequire(import.meta.url).resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz');
    const bad = onDisk('deu.traineddata', 'noise');
    const withLanguage = (path) => readOne('a.pdf', pdf, { ocr: { languages: ['eng', path], pictures: false } });
    expect((await withLanguage(good)).text).toBe(`${LONG}\fDeep water`);
    expect(await withLanguage(bad)).toMatchObject({ text: `${LONG}\f`, problem: expect.stringContaining(bad) });
  });

  test('no reader writes a file, starts a process or opens a connection', async () => {
    const root = fileURLToPath(new URL('../..', import.meta.url));
    const paths = ['letter.docx', 'sheets.xls', 'letter.rtf'].map((name) => onDisk(name, fixture(name)));
    paths.push(onDisk('a.pdf', await scanOf('Deep water')), onDisk('a.html', '<img src="http://127.0.0.1:1/"><p>café'));
    const program = `import { Socket } from 'node:net'; import { extract } from './core/extract/extract.ts';
      globalThis.fetch = Socket.prototype.connect = () => process.exit(3);
      for (const path of process.argv.slice(2)) {
        for await (const { text, problem } of extract({ name: path, path }, ${JSON.stringify(OCR)})) console.log(problem ?? text.length > 0);
      }`;
    const define = { 'import.meta.url': JSON.stringify(import.meta.url) };
    const bundle = buildSync({
      stdin: { contents: program, resolveDir: root },
      bundle: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
      define,
      write: false,
    });
    // Node's permission model refuses whatever is not allowed here.
    const permission = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    const flags = [permission, '--allow-fs-read=*', '--no-warnings', '--input-type=module', '-', ...paths];
    const input = bundle.outputFiles[0].text;
    expect(execFileSync(process.execPath, flags, { cwd: root, input }).toString()).toBe('true\n'.repeat(5));
  });
});

describe('previews', () => {
  const marking = (word) => (text) =>
    [...text.matchAll(new RegExp(word, 'g'))].map(({ index }) => [index, index + word.length]);

  test('a page is drawn, with a box on each line of a hit', async () => {
    const image = await renderPage(
      pdfOf(['', lines('deep ground-', 'water and water')]),
      'a.pdf',
      2,
      marking('groundwater'),
    );
    expect(image).toMatchObject({
      url: expect.stringMatching(/^data:image\/png;base64,iVBOR/),
      width: 1391,
      height: 1800,
      pageCount: 2,
    });
    // Courier's letters are 7.2 points wide here, and the lines stand at 92 and 106 points from the top.
    const points = image.boxes.map(({ x, y, width, height }) => [x * 612, (x + width) * 612, (y + height) * 792]);
    const near = (value) => expect.closeTo(value, -0.8);
    expect(points).toEqual([[108, 158, 93].map(near), [72, 108, 106].map(near)]);
  });

  test('boxes turn with the page', async () => {
    const { width, boxes } = await renderPage(
      pdfOf([{ content: lines('water'), entries: '/Rotate 90' }]),
      'a.pdf',
      9,
      marking('water'),
    );
    expect(width).toBe(1800);
    expect(boxes).toMatchObject([{ x: expect.closeTo(700 / 792, 2), y: expect.closeTo(72 / 612, 2) }]);
  });

  test('a picture shows itself, and anything else is refused in words', async () => {
    const png = encodePng(await bitmapOf('a'));
    const url = `data:image/png;base64,${png.toString('base64')}`;
    expect(await renderPage(png, 'a.jpg', 1, marking('a'))).toEqual({
      url,
      width: 1080,
      height: 240,
      pageCount: 1,
      boxes: [],
    });
    await expect(renderPage(fixture('locked.pdf'), 'a.pdf', 1, marking('a'))).rejects.toThrow('locked with a password');
    await expect(renderPage(Buffer.from('a'), 'a.txt', 1, marking('a'))).rejects.toThrow('Only PDFs and pictures');
  });
});
