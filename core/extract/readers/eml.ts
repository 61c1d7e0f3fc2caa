import PostalMime, { type Address, type Attachment as Part } from 'postal-mime';
import { extensionOf } from '../formats.ts';
import { type Attachment, type Person, readMessage } from '../mail.ts';
import { damaged } from '../problems.ts';
import type { Source } from '../source.ts';
import { parseDate } from '../tidy.ts';
import type { Reading } from '../types.ts';

const SIGNATURE = /^application\/(x-)?(pgp|pkcs7)-signature/;
const ENCRYPTED = /^multipart\/encrypted|smime-type="?(auth)?enveloped-data/i;
const EXTENSIONS = new Map([
  ['message/rfc822', '.eml'],
  ['text/plain', '.txt'],
  ['text/calendar', '.ics'],
  ['text/html', '.html'],
  ['application/pdf', '.pdf'],
]);

function people(addresses: (Address | undefined)[] = []): Person[] {
  return addresses.flatMap((address) => address?.group ?? address ?? []);
}

function attachmentOf({ filename, mimeType, content }: Part): Attachment {
  const name = filename || `attachment${EXTENSIONS.get(mimeType) ?? ''}`;
  // Mail programs guess a part's type from its name, and often wrongly.
  return {
    name,
    contentType: extensionOf(name) ? undefined : mimeType,
    content: new Uint8Array(content as ArrayBuffer),
  };
}

/** Apple Mail puts the message's length before it and a property list after it. */
function withoutAppleWrapping(bytes: Buffer): Buffer {
  const line = bytes.toString('latin1', 0, 32).match(/^\d+ *\n/)?.[0];
  return line ? bytes.subarray(line.length, line.length + Number(line)) : bytes;
}

export async function read(source: Source): Promise<Reading> {
  const mail = await PostalMime.parse(withoutAppleWrapping(await source.bytes()));
  if (!(mail.from || mail.subject || mail.text || mail.html || mail.attachments.length > 0)) throw damaged();
  const encrypted = mail.headers.some(({ key, value }) => key === 'content-type' && ENCRYPTED.test(value));
  // Logos and style sheets are part of the body, not files that someone sent.
  const isDecoration = (part: Part): boolean => part.related === true && /^(image|font)\/|css/.test(part.mimeType);
  const files = mail.attachments.filter((part) => !encrypted && !isDecoration(part) && !SIGNATURE.test(part.mimeType));
  const reading = readMessage({
    subject: mail.subject,
    from: people([mail.from]),
    to: people(mail.to),
    cc: people([...(mail.cc ?? []), ...(mail.bcc ?? [])]),
    date: parseDate(mail.date),
    text: mail.text,
    html: mail.html,
    attachments: files.map(attachmentOf),
  });
  return encrypted ? { ...reading, problem: 'Its body is locked by encryption; only its headers were read.' } : reading;
}
