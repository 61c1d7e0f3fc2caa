import { expect, test } from 'vitest';
import { withPdf } from '../extract/pdf/pdfium.ts';
import { pdfOf } from '../extract/testing/pdf.ts';
import { freeWasmMemoryAsItGrows } from './wasm-memory.ts';

test('the memory that one PDF swelled is freed before the next swells, and none can pass 2 GB', async () => {
  freeWasmMemoryAsItGrows();
  const taking = (bytes) =>
    withPdf(pdfOf(['']), (pdfium) => pdfium.withMemory(bytes, () => new WeakRef(pdfium.heap.buffer)));
  const first = await taking(300e6);
  await taking(300e6);
  expect(first.deref() === undefined).toBe(true);
  await expect(taking(2 ** 31 - 1)).rejects.toThrow(/more memory/);
});
