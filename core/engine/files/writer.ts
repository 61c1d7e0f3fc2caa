import { realpath, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../api/errors.ts';
import type { AddSourceRequest } from '../../api/requests.ts';
import type { Source } from '../../api/status.ts';
import { isWithin } from '../../folders/paths.ts';
import { describeAccessError, filePresence, folderPresence, type Presence } from '../../folders/roots.ts';
import { isNetworkShare, systemWatchBudget, type WatchBudget } from '../../folders/watch-limits.ts';
import type { RowChange } from '../../index/types.ts';
import type { Data } from '../data/data.ts';
import type {
  PassOutcome,
  PassRequest,
  Records,
  Services,
  SourceWriter,
  WatchListener,
} from '../indexer/source-kind.ts';
import { tuneForLongPass } from '../memory.ts';
import type { Tuning } from '../tuning.ts';
import { type FileContext, readChange } from './change-reader.ts';
import { Claims } from './claims.ts';
import { eachAtOnce, Meter } from './meter.ts';
import { Departures } from './moves.ts';
import { finishOcr } from './ocr.ts';
import { inOrderOfUse } from './order.ts';
import { localSources, ownFolders, rulesOf } from './rules.ts';
import { type Change, type Findings, survey } from './survey.ts';
import { allNotes, notesOf, notesRow, rootRecord, rootRow } from './tables.ts';

/** How many files a pass keeps in the pool: enough to fill every worker's batches. */
const FILES_AT_ONCE = 1024;
/** A watched change of up to this many files goes ahead of other work. */
const URGENT_FILES = 100;
const LONG_PASS_COST = 64 * 2 ** 20;
/** How long one source's pass waits for another's to see the other half of a move. */
const MOVE_WAIT_MS = 40;

function presenceOf({ kind, location }: Pick<Source, 'kind' | 'location'>, known?: string): Promise<Presence> {
  return kind === 'folder' ? folderPresence(location, known) : filePresence(location, known);
}

function offline(away: string): PassOutcome {
  return {
    state: 'offline',
    message: `${away} Its documents stay until it is back, or you point it at its new place.`,
  };
}

/** Folders, single files and records files. */
export class FileWriter implements SourceWriter {
  private readonly departures = new Departures();
  private readonly claims = new Claims();
  private budget?: WatchBudget;

  constructor(
    private readonly data: Data,
    private readonly tuning: Tuning,
  ) {}

  async resolve({ target, as, options = {} }: AddSourceRequest): Promise<Omit<Source, 'id'>> {
    const refuse = (reason: string): never => {
      throw new UserError(`${target} cannot be added. ${reason}`);
    };
    if (!isAbsolute(target)) refuse('Give its full path, or the address of a website.');
    const location = await realpath(target).catch((error) => refuse(describeAccessError(error.code)));
    const stats = await stat(location);
    if (!stats.isDirectory() && !stats.isFile()) refuse('It is neither a folder nor a regular file.');
    if (as && stats.isDirectory()) refuse('Records come from a JSON Lines file, and this is a folder.');
    if (ownFolders(this.data).some((own) => isWithin(location, own))) refuse("It is part of Dowser's own data.");
    const kind = stats.isDirectory() ? 'folder' : as === 'records' ? 'records' : 'file';
    const { away } = await presenceOf({ kind, location });
    return away ? refuse(away) : { kind, location, options };
  }

  async pass(source: Source, { intake, report }: Services, request: PassRequest): Promise<PassOutcome> {
    const { records } = intake;
    const last = rootRecord(records, source.id);
    const formerRoot = last?.root === source.location ? undefined : last?.root;
    const before = await presenceOf(source, formerRoot ? undefined : last?.identity);
    if (before.away !== undefined) return offline(before.away);
    const root = { root: source.location, identity: before.identity };
    // Stored before any item, so that the items can be found again if the source is moved in mid-pass.
    if (!last) intake.write([rootRow(source.id, { ...root, skipped: {} })]);

    const context = this.contextOf(source, intake);
    const counted = (queued: number): void => {
      if (queued > 0) report({ done: 0, queued, skipped: 0, failed: 0, perSecond: 0, current: [source.location] });
    };
    const findings = await survey({ source, rules: context.rules, records, formerRoot, request, counted });
    // The drive may have gone during the survey.
    const after = await presenceOf(source, before.identity);
    if (after.away !== undefined) return offline(after.away);

    await this.settleVanished(context, findings, formerRoot);
    await this.readChanges(context, findings, request, report);
    if (!request.paths) intake.write([rootRow(source.id, { ...root, skipped: findings.skipped })]);
    return { state: 'idle' };
  }

  async watch(source: Source, { changed, ready, incomplete }: WatchListener): Promise<{ close(): Promise<void> }> {
    const { Watcher } = await import('../../folders/watcher.ts');
    if (await isNetworkShare(source.location)) incomplete('It may be a network share, where changes go unannounced.');
    this.budget ??= { left: this.tuning.watches ?? systemWatchBudget() };
    return new Watcher({ ...rulesOf(this.data, source), isFile: source.kind !== 'folder' }, this.budget, {
      changed,
      ready,
      incomplete: () => incomplete("Not all its folders fit in Dowser's share of the system's watches."),
    });
  }

  refine(source: Source, { intake, report }: Services): Promise<void> {
    return finishOcr(this.contextOf(source, intake), this.data.settings.read().ocrLanguages, report);
  }

  forget(records: Records, { id }: Source): RowChange[] {
    return [rootRow(id), ...[...allNotes(records, id)].map(({ location }) => notesRow({ source: id, location }))];
  }

  private contextOf(source: Source, intake: Services['intake']): FileContext {
    return { source, intake, rules: rulesOf(this.data, source), workers: this.tuning.workers };
  }

  /** Pairs vanished items with the files that they have become, and removes the rest. */
  private async settleVanished(
    { source, intake }: FileContext,
    findings: Findings,
    formerRoot?: string,
  ): Promise<void> {
    const { changes, vanished } = findings;
    const shared = localSources(this.data).length > 1;
    this.departures.offer(vanished);
    if (shared && changes.length + vanished.length > 0) await sleep(MOVE_WAIT_MS);
    this.departures.claim(changes, source);
    if (formerRoot) this.departures.claimCopies(changes, vanished, source, formerRoot);
    if (shared && vanished.length > 0) await sleep(MOVE_WAIT_MS);
    const gone = this.departures.withdraw(vanished);
    const rows = gone.filter((item) => notesOf(intake.records, item)).map((item) => notesRow(item));
    if (gone.length > 0)
      intake.write(
        rows,
        gone.map(({ location }) => location),
      );
  }

  private async readChanges(
    context: FileContext,
    { changes, skipped }: Findings,
    { paths }: PassRequest,
    report: Services['report'],
  ): Promise<void> {
    const read = async (own: Change[]): Promise<void> => {
      const work = inOrderOfUse(own);
      const lane = paths && work.length <= URGENT_FILES ? 'urgent' : 'normal';
      const total = {
        count: work.length,
        cost: work.reduce((sum, { cost }) => sum + cost, 0),
        skipped: Object.values(skipped).reduce((sum, count) => sum + count, 0),
      };
      if (total.cost > LONG_PASS_COST) tuneForLongPass();
      const meter = new Meter(total, report);
      const metered = { ...context, meter };
      try {
        await eachAtOnce(work, FILES_AT_ONCE, async ({ change, cost }) => {
          meter.begin(change.entry.path);
          meter.end(change.entry.path, cost, await readChange(metered, change, { lane, cost }));
        });
        await context.intake.flush();
      } finally {
        meter.close();
      }
    };
    // Someone may be waiting for a whole pass, and nobody is for a watch's.
    await this.claims.readUnclaimed(changes, { context, read, waits: !paths });
  }
}
