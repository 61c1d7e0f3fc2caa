// A pool worker: does jobs, adds their documents to its own builder, and hands over segments.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { describeProblem } from '../../extract/problems.ts';
import { SegmentBuilder } from '../../index/builder.ts';
import { DamagedStoreError } from '../../index/errors.ts';
import { collectGarbage } from '../../index/garbage.ts';
import { rehearseEnglish } from '../../text/rehearsal.ts';
import { freeWasmMemoryAsItGrows } from '../wasm-memory.ts';
import { openJournal, riskOf } from './crash-journal.ts';
import {
  type Assignment,
  type FromWorker,
  OUTBOX_BYTES,
  type Outcome,
  PULSE,
  type ToWorker,
  type WorkerSetup,
} from './jobs.ts';
import { lowerPriority } from './priority.ts';
import { Workshop } from './workshop.ts';

/** Before a text this long, what the worker has let go of is worth collecting at once. */
const LARGE_TEXT_BYTES = 4 * 2 ** 20;

const setup = workerData as WorkerSetup;
const port = parentPort as MessagePort;
const builder = new SegmentBuilder(setup.analyzer);
const workshop = new Workshop(setup);
const noteReading = openJournal(setup.journal);
/**
 * Segments go to the indexer through this. Transferring a buffer would make V8 check, at each use of any typed array
 * in this thread from then on, whether it has been transferred: a tenth of the time that building takes.
 */
const outbox = new SharedArrayBuffer(OUTBOX_BYTES);
let outcomes: Outcome[] = [];

function send(message: FromWorker): void {
  port.postMessage(message);
}

function heartbeat(): void {
  setup.pulse[PULSE.beats]++;
}

function sendOutcomes(): void {
  if (outcomes.length > 0) send({ outcomes });
  outcomes = [];
}

function sendSegment(): void {
  if (builder.documents === 0) return;
  // The outbox is free once the indexer has stored the last segment, which is nearly always long ago.
  // Being woken is no proof of that: the call can be a late one, for the segment before.
  while (Atomics.load(setup.pulse, PULSE.outboxFull) === 1) Atomics.wait(setup.pulse, PULSE.outboxFull, 1);
  const segment = builder.finish(outbox);
  Atomics.store(setup.pulse, PULSE.outboxFull, 1);
  send({ segment });
}

function handOver(): void {
  sendOutcomes();
  sendSegment();
  send('handed over');
}

async function work({ job, owner }: Assignment): Promise<Outcome> {
  setup.pulse[PULSE.jobsStarted]++;
  heartbeat();
  const risk = riskOf(job, owner.source);
  if (risk) noteReading(risk);
  try {
    const result = await workshop.run(job, {
      heartbeat,
      add(document, other = owner) {
        if (job.kind === 'records' ? builder.overfull : builder.full) sendSegment();
        if (document.text.length > LARGE_TEXT_BYTES) collectGarbage();
        builder.add(document, other);
        heartbeat();
      },
    });
    return { result };
  } catch (error) {
    return { failure: describeProblem(error), storeDamaged: error instanceof DamagedStoreError };
  }
}

async function receive(message: ToWorker): Promise<void> {
  if (message === 'hand over') return handOver();
  for (const assignment of message) {
    if (assignment.job.kind === 'file' && !builder.hasRoomFor(assignment.job.size)) handOver();
    const outcome = await work(assignment);
    outcomes.push(outcome);
    if (builder.full) handOver();
  }
  noteReading();
  workshop.rest();
  sendOutcomes();
}

lowerPriority();
rehearseEnglish();
freeWasmMemoryAsItGrows();
let turn = Promise.resolve();
port.on('message', (message: ToWorker) => {
  turn = turn.then(() => receive(message));
});
