// Draws a PDF's page, or a picture, for the preview.
import { type MessagePort, parentPort } from 'node:worker_threads';
import type { Mark, PageImage } from '../../api/documents.ts';
import { renderPage } from '../../extract/render.ts';
import { IndexReader } from '../../index/reader.ts';
import { Searcher } from '../../search/searcher.ts';
import { connectPeer, portChannel } from '../link/rpc.ts';
import { freeWasmMemoryAsItGrows } from '../wasm-memory.ts';
import { readOriginalFile } from './originals.ts';
import type { PageRequest } from './page-images.ts';

async function draw({ file, page, query, prefix, indexFolder, readOnly }: PageRequest): Promise<PageImage> {
  // The store is open only for this moment, so that stopping a stuck thread cannot leave it held.
  const mark = (text: string): Mark[] => {
    const reader = IndexReader.open(indexFolder, { readOnly });
    try {
      return new Searcher(reader).marks(text, query, prefix, file.location);
    } finally {
      void reader.close();
    }
  };
  return renderPage(await readOriginalFile(file), file.name, page, query ? mark : () => []);
}

freeWasmMemoryAsItGrows();
connectPeer(portChannel(parentPort as MessagePort), (_name, [request]) => draw(request as PageRequest));
