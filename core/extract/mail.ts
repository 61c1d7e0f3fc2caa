import { htmlText } from './readers/html.ts';
import { memorySource } from './source.ts';
import { oneLine, plainLines } from './tidy.ts';
import type { Member, Reading } from './types.ts';

export interface Person {
  name?: string;
  address?: string;
}

export interface Attachment {
  name: string;
  contentType?: string;
  content: Uint8Array;
}

/** A message, whatever format it was stored in. */
export interface Message {
  subject?: string;
  from: Person[];
  to: Person[];
  cc: Person[];
  date?: number;
  text?: string;
  html?: string;
  attachments: Attachment[];
}

function names(people: Person[]): string | undefined {
  const written = people.map(({ name, address }) =>
    name && address && name !== address ? `${name} <${address}>` : name || address,
  );
  return oneLine(written.filter(Boolean).join(', '));
}

/** The plain body, and whatever the HTML one adds: the two should agree, but often the first is only a stub. */
function bodyOf({ text = '', html }: Message): string {
  const plain = plainLines(text).trim();
  if (!html) return plain;
  const rich = htmlText(html).text;
  if (!plain) return rich;
  const wordsOf = (passage: string): string[] => passage.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const known = new Set(wordsOf(plain));
  return [plain, ...rich.split('\n').filter((line) => wordsOf(line).some((word) => !known.has(word)))].join('\n');
}

export function readMessage(message: Message): Reading {
  const headers = {
    From: names(message.from),
    To: names(message.to),
    Cc: names(message.cc),
    Subject: oneLine(message.subject),
  };
  const head = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}\n` : []));

  const members = message.attachments.map(
    ({ name, contentType, content }): Member => ({
      path: name,
      size: content.length,
      open: (unique) => memorySource({ name: unique, contentType }, content),
    }),
  );
  return {
    text: `${head.join('')}\n${bodyOf(message)}`.trim(),
    title: headers.Subject,
    author: headers.From,
    date: message.date,
    members,
  };
}
