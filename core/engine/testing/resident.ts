// A resident in a process of its own, for tests that kill it. It adds a folder and says when that is searchable.
import { openEngine } from '../engine.ts';

const [data, target, extractor] = process.argv.slice(2);
const { api } = await openEngine({ data, role: 'resident', tuning: { extractor, workers: 1, reserveBytes: 0 } });
await api.addSource({ target });
await api.settled({});
console.log('settled');
