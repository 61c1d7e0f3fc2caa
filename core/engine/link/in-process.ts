import { Indexer, type IndexerOptions } from '../indexer/indexer.ts';
import { Manager } from '../indexer/manager.ts';
import { addTexts } from '../indexer/texts.ts';
import { callManager, type Holder } from './holder.ts';

/** Runs the indexer on the calling thread. */
export function indexHere(options: IndexerOptions): Holder {
  const indexer = new Indexer(options);
  const manager = new Manager(indexer);
  return {
    call: (name, input) => callManager(manager, name, input),
    addTexts: async (texts) => addTexts(await indexer.withSession((session) => session), texts),
    async close() {
      if (!options.resident) await indexer.tidyUp();
      await indexer.close();
    },
  };
}
