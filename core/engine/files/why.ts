import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MEMBER_SEPARATOR } from '../../api/documents.ts';
import type { Source } from '../../api/status.ts';
import { isOcrPicture, readsContent, typeOf } from '../../extract/formats.ts';
import { Gate } from '../../folders/gate.ts';
import { describeAccessError } from '../../folders/roots.ts';
import { RULES } from '../../folders/rules.ts';
import { walk } from '../../folders/walk.ts';
import type { Item } from '../../index/types.ts';
import type { Data } from '../data/data.ts';
import type { Records } from '../indexer/source-kind.ts';
import { storedState } from '../indexer/source-state.ts';
import { rulesOf, sourceAround } from './rules.ts';
import { readStamp } from './stamps.ts';
import { notesOf } from './tables.ts';

export interface Why {
  indexed: boolean;
  reason: string;
}

const no = (reason: string): Why => ({ indexed: false, reason });
const yes = (reason: string): Why => ({ indexed: true, reason });

function leftOut(rule: string): Why {
  const fixed = rule === RULES.own || rule === RULES.special;
  const remedy = rule.startsWith('Your rule')
    ? 'Remove that rule to have it indexed.'
    : 'An include glob on its source lifts that.';
  return no(`It is left out by the rule "${rule}".${fixed ? '' : ` ${remedy}`}`);
}

/** Items are stored under real paths, but a link that is itself asked about is an item too. */
function storedPath(typed: string): string {
  const path = resolve(typed);
  try {
    return join(realpathSync(dirname(path)), basename(path));
  } catch {
    return path;
  }
}

/** The item that is, or holds, a location, and the member's path inside it. */
export function containerOf(records: Records, location: string): { item: Item; member?: string } | undefined {
  const item = records.item(location);
  if (item) return { item };
  for (let at = location.indexOf(MEMBER_SEPARATOR); at >= 0; at = location.indexOf(MEMBER_SEPARATOR, at + 1)) {
    const container = records.item(location.slice(0, at));
    if (container) return { item: container, member: location.slice(at + MEMBER_SEPARATOR.length) };
  }
  return undefined;
}

/** `hasDocument` says whether a search could find a location. */
export function whyFile(data: Data, records: Records, typed: string, hasDocument: (location: string) => boolean): Why {
  const path = containerOf(records, typed) ? typed : storedPath(typed);
  const held = containerOf(records, path);
  const source = sourceAround(data, held?.item.location ?? path);
  if (!source) return no('It is not inside any source. Add it, or a folder that holds it.');
  const state = storedState(records, source.id);
  const away = state?.state === 'offline' ? ` Its source is offline. ${state.message}` : '';
  if (!held) return hasDocument(path) ? yes('It is in the index.') : whyAbsent(data, source, path, away);

  const { item, member } = held;
  const problems = notesOf(records, item)?.problems ?? [];
  if (member === undefined) return yes(whatIsHeld(records, item) + away);
  const problem = problems.find((each) => each.member === member);
  if (hasDocument(path))
    return yes((problem ? `It is found by its name. ${problem.reason}` : 'It is in the index.') + away);
  const rule = new Gate(rulesOf(data, source)).ruleForMember(item.location, member.replaceAll(MEMBER_SEPARATOR, '/'));
  return rule ? leftOut(rule) : no(`${item.location} gave no such member. ${problems[0]?.reason ?? ''}`.trim());
}

function whatIsHeld(records: Records, item: Item): string {
  const { reading } = readStamp(item);
  const notes = notesOf(records, item);
  const problem = notes?.problems?.find(({ member }) => !member);
  if (problem) return `It is in the index, but could not be read in full. ${problem.reason}`;
  if (reading === 'file' && notes?.skipped?.[RULES.keys] && typeOf(basename(item.location)) !== 'archive') {
    return 'It is in the index, without the private key that it holds.';
  }
  if (notes?.needsOcr) return 'It is in the index, and is waiting for OCR to read its pictures.';
  if (reading === 'placeholder')
    return 'It is found by its name. Its contents are in the cloud, and are not downloaded.';
  if (reading === 'link') return 'It is a link, found by its name. Links are not followed: add what it points to.';
  const name = basename(item.location);
  if (reading !== 'file' || readsContent(name)) return 'It is in the index.';
  return isOcrPicture(name)
    ? 'It is found by its name. To search its text, have its source read pictures (--ocr-pictures).'
    : 'It is found by its name. Dowser does not read this kind of file.';
}

function whyAbsent(data: Data, source: Source, path: string, away: string): Why {
  if (away) return no(`It is not in the index.${away}`);
  if (path === source.location && source.kind === 'folder')
    return yes('It is a source. What it holds is in the index.');
  const [found] = source.kind === 'folder' ? walk(new Gate(rulesOf(data, source)), path) : [];
  if (!found) return no(describeAccessError('ENOENT'));
  if ('rule' in found) return leftOut(found.rule);
  return no(
    found.error
      ? describeAccessError(found.error)
      : 'It has not been read yet. Update its source, or resume it if it is paused.',
  );
}
