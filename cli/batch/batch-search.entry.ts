// A thread that answers its share of a batch's queries.
import { parentPort, workerData } from 'node:worker_threads';
import { IndexReader } from '../../core/index/reader.ts';
import { answer, type Share } from './search.ts';

const { folder, queries, prefix }: Share = workerData;
const reader = IndexReader.open(folder, { readOnly: true });
const answers = queries.map((query) => answer(reader.snapshot(), query, prefix));
await reader.close();
parentPort?.postMessage(answers);
