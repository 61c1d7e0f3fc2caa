import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { UserError } from '../api/errors.ts';
import type { Bitmap } from './pdf/page.ts';

interface TesseractApi {
  Init(folder: string, languages: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(orientation: number, angle: number): number;
  Recognize(monitor: null): number;
  GetUTF8Text(): string;
  MeanTextConf(): number;
}

interface TesseractModule {
  FS: { writeFile(path: string, data: Uint8Array): void };
  TessBaseAPI: new () => TesseractApi;
}

const require = createRequire(import.meta.url);
const ENGLISH = '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz';
const NEURAL_ENGINE = 1;
const FIND_COLUMNS = '3';
/** Out of 100. Below this, the "words" are the grain of a photograph. */
const LEAST_CONFIDENCE = 35;

function readLanguage(path: string): Buffer {
  try {
    const data = readFileSync(path);
    return data[0] === 0x1f && data[1] === 0x8b ? gunzipSync(data) : data;
  } catch {
    throw new UserError(`The OCR language file ${path} cannot be read. Choose it again in Settings.`);
  }
}

/**
 * Tesseract as WebAssembly, on the calling thread. It is used without the tesseract.js wrapper, which downloads
 * languages and caches them on disk; this way its files are in its own memory and it has no network code.
 */
export class Ocr {
  static #current: { key: string; ocr: Promise<Ocr> } | undefined;
  #module!: TesseractModule;
  #api!: TesseractApi;
  #heartbeat: (() => void) | undefined;

  /** `languages` are files to use beside English. Starting is slow, so the last engine is kept. */
  static async start(languages: string[], heartbeat?: () => void): Promise<Ocr> {
    const paths = [require.resolve(ENGLISH), ...languages.filter((language) => language !== 'eng')];
    const key = paths.join('\n');
    if (Ocr.#current?.key !== key) Ocr.#current = { key, ocr: new Ocr().#load(paths) };
    const ocr = await Ocr.#current.ocr.catch((error) => {
      Ocr.#current = undefined;
      throw error;
    });
    ocr.#heartbeat = heartbeat;
    return ocr;
  }

  async #load(paths: string[]): Promise<this> {
    const create: (hooks: object) => Promise<TesseractModule> = require('tesseract.js-core/tesseract-core-simd-lstm');
    this.#module = await create({ TesseractProgress: () => this.#heartbeat?.(), print() {}, printErr() {} });
    const names = paths.map((path, index) => {
      const name = `language${index}`;
      this.#module.FS.writeFile(`/${name}.traineddata`, readLanguage(path));
      // Among several, Tesseract would pass over a bad one without a word.
      this.#api ??= new this.#module.TessBaseAPI();
      if (this.#api.Init('/', name, NEURAL_ENGINE) !== 0)
        throw new UserError(`${path} is not a Tesseract language file.`);
      return name;
    });
    this.#api.Init('/', names.join('+'), NEURAL_ENGINE);
    this.#api.SetVariable('tessedit_pageseg_mode', FIND_COLUMNS);
    return this;
  }

  /** Takes a picture's file. `orientation` is Exif's. */
  readPicture(file: Uint8Array, orientation = 1): string {
    try {
      this.#module.FS.writeFile('/input', file);
      if (this.#api.SetImageFile(orientation, 0) !== 0) {
        throw new UserError('It is damaged, or is compressed in a way that OCR cannot read.');
      }
      this.#api.Recognize(null);
      if (this.#api.MeanTextConf() < LEAST_CONFIDENCE) return '';
      return this.#api.GetUTF8Text().replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, '');
    } catch (error) {
      if (!(error instanceof UserError)) Ocr.#current = undefined;
      throw error;
    }
  }

  readBitmap({ width, height, pixels }: Bitmap): string {
    const grey = Buffer.allocUnsafe(width * height);
    for (let at = 0; at < grey.length; at++)
      grey[at] = (pixels[at * 4] + 2 * pixels[at * 4 + 1] + pixels[at * 4 + 2]) >> 2;
    return this.readPicture(Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), grey]));
  }
}
