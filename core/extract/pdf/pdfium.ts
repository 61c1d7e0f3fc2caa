import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { UserError } from '../../api/errors.ts';
import { damaged, locked } from '../problems.ts';

const LoadError = { password: 4, securityHandler: 5 } as const;
/** WebAssembly memory never shrinks, so an instance that a large file has grown is let go. */
const KEPT_MEMORY_BYTES = 128 * 2 ** 20;
/** PDFium can have 2 GB, and traps when it cannot double a buffer. */
const EXHAUSTED_BYTES = 2 ** 30;

function outOfMemory(): UserError {
  return new UserError('It needs more memory than its reader may take.');
}

/** PDFium's C functions, with its memory at hand. */
export class Pdfium {
  constructor(readonly api: WrappedPdfiumModule) {}

  /** Valid until the next call into PDFium, which may move it. */
  get heap(): Buffer {
    return Buffer.from((this.api.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8.buffer);
  }

  withMemory<Result>(bytes: number, use: (pointer: number) => Result): Result {
    const { malloc, free } = this.api.pdfium.wasmExports;
    const pointer = malloc(bytes);
    if (!pointer) throw outOfMemory();
    try {
      return use(pointer);
    } finally {
      free(pointer);
    }
  }

  /** Gives `use` a handle on the document's form, which need not have any fields. */
  withForm<Result>(document: number, use: (form: number) => Result): Result {
    const { api } = this;
    const callbacks = api.PDFiumExt_OpenFormFillInfo();
    const form = api.PDFiumExt_InitFormFillEnvironment(document, callbacks);
    try {
      return use(form);
    } finally {
      api.PDFiumExt_ExitFormFillEnvironment(form);
      api.PDFiumExt_CloseFormFillInfo(callbacks);
    }
  }

  /** For the functions that give a string's size when asked without a buffer. */
  string(get: (buffer: number, bytes: number) => number): string {
    const bytes = get(0, 0);
    if (bytes <= 2) return '';
    return this.withMemory(bytes, (pointer) => {
      get(pointer, bytes);
      return this.heap.toString('utf16le', pointer, pointer + bytes - 2);
    });
  }
}

let instance: Promise<Pdfium> | undefined;

async function start(): Promise<Pdfium> {
  // Given its binary, the library fetches nothing.
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  const globals = new Set(Object.getOwnPropertyNames(globalThis));
  const api = await init({ wasmBinary, print() {}, printErr() {} });
  // It leaves getters behind as hints for debugging, which would hold its memory for as long as the thread lives.
  for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
    if (get && !globals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  api.PDFiumExt_Init();
  return new Pdfium(api);
}

/** Opens a PDF for the length of `use`, which gets its handle. */
export async function withPdf<Result>(
  bytes: Uint8Array,
  use: (pdfium: Pdfium, document: number) => Result,
): Promise<Result> {
  instance ??= start();
  const pdfium = await instance;
  const { api } = pdfium;
  try {
    return pdfium.withMemory(bytes.length + 1, (pointer) => {
      pdfium.heap.set(bytes, pointer);
      const document = api.FPDF_LoadMemDocument(pointer, bytes.length, '');
      if (!document) {
        const error = api.FPDF_GetLastError();
        throw error === LoadError.password || error === LoadError.securityHandler ? locked() : damaged();
      }
      try {
        return use(pdfium, document);
      } finally {
        api.FPDF_CloseDocument(document);
      }
    });
  } catch (error) {
    // After a trap, nothing in the instance's memory can be trusted.
    if (!(error instanceof UserError)) instance = undefined;
    throw error instanceof WebAssembly.RuntimeError && pdfium.heap.length > EXHAUSTED_BYTES ? outOfMemory() : error;
  } finally {
    if (pdfium.heap.length > KEPT_MEMORY_BYTES) instance = undefined;
  }
}
