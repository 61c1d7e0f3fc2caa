import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { MEMBER_SEPARATOR } from '../api/documents.ts';
import { UserError } from '../api/errors.ts';
import { listMembers, newContext } from './containers.ts';
import { isOcrPicture, readsContent, typeOf } from './formats.ts';
import { LIMITS } from './limits.ts';
import { describeProblem, tooMuchText } from './problems.ts';
import { read } from './read.ts';
import { fileSource, memorySource, type Source } from './source.ts';
import type { Context, Extracted, ExtractOptions, Input, Member } from './types.ts';

export type { Extracted, ExtractOptions, Input, Link, OcrOptions, PageFacts } from './types.ts';

type Members = Member[] | AsyncIterable<Member>;

/**
 * Yields the input once, with no `member`, and each member that it holds. A message comes before its attachments,
 * an archive or mailbox after its members. Bad content is a `problem`, and is never thrown.
 */
export async function* extract(input: Input, options: ExtractOptions = {}): AsyncIterable<Extracted> {
  const document: Extracted = { type: typeOf(input.name), text: '', size: 0 };
  let source: Source | undefined;
  try {
    if ('bytes' in input) source = memorySource(input, input.bytes);
    else if (isWorthOpening(input.name, options)) source = fileSource(input.name, input.path, options.readBuffer);
    else document.size = statSync(input.path).size;
  } catch (error) {
    document.problem = describeProblem(error);
  }
  if (!source) return yield document;
  const context = newContext(options, source.size);
  const members = await fill(document, source, context);
  if (members) yield* withMembers(document, members, context, 1);
  else yield document;
}

function isWorthOpening(name: string, { ocr }: ExtractOptions): boolean {
  return readsContent(name) || (ocr?.pictures === true && isOcrPicture(name));
}

async function fill(document: Extracted, source: Source, context: Context): Promise<Members | undefined> {
  try {
    const { members, ...content } = await read(source, context);
    if ((content.text?.length ?? 0) > LIMITS.textBytes) throw tooMuchText();
    Object.assign(document, content, { date: content.date ?? document.date });
    return members;
  } catch (error) {
    document.problem = describeProblem(error);
    return undefined;
  } finally {
    document.size = source.size;
  }
}

async function* withMembers(
  container: Extracted,
  members: Members,
  context: Context,
  depth: number,
): AsyncIterable<Extracted> {
  // A stream's faults show only as it is read, and its container has to carry them.
  const streamed = !Array.isArray(members) || (members.length > 0 && depth > LIMITS.nesting);
  if (!streamed) yield container;
  try {
    for await (const member of listMembers(members, context)) {
      if (depth > LIMITS.nesting) {
        throw new UserError(`Its contents are packed more than ${LIMITS.nesting} levels deep, and were not read.`);
      }
      yield* extractMember(member, container, context, depth);
      context.unpacked(0);
    }
  } catch (error) {
    if (streamed) container.problem = describeProblem(error);
    else yield { ...nameOnly('(the rest)', container, 0), problem: describeProblem(error) };
  }
  if (streamed) yield container;
}

function nameOnly(path: string, container: Extracted, size: number): Extracted {
  const member = container.member === undefined ? path : container.member + MEMBER_SEPARATOR + path;
  return { type: typeOf(posix.basename(path)), text: '', member, size };
}

async function* extractMember(
  member: Member,
  container: Extracted,
  context: Context,
  depth: number,
): AsyncIterable<Extracted> {
  const name = posix.basename(member.path);
  const document = { ...nameOnly(member.path, container, member.size), date: member.date ?? container.date };
  let members: Members | undefined;
  try {
    if (isWorthOpening(name, context)) members = await fill(document, await member.open(name), context);
  } catch (error) {
    document.problem = describeProblem(error);
  }
  if (members) yield* withMembers(document, members, context, depth + 1);
  else yield document;
}
