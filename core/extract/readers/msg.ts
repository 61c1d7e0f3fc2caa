import { decompressRTF } from '@kenjiuno/decompressrtf';
import { decode, decodeCodePage } from '../decode.ts';
import { LIMITS } from '../limits.ts';
import { type Attachment, type Message, type Person, readMessage } from '../mail.ts';
import type { Compound } from '../office/compound.ts';
import { readFileTime } from '../office/summary.ts';
import { damaged, tooLarge } from '../problems.ts';
import type { Reading } from '../types.ts';
import { readRtf } from './rtf.ts';

/** Property ids (MS-OXPROPS). */
const Id = {
  subject: 0x37,
  sent: 0x39,
  recipientKind: 0xc15,
  senderName: 0xc1a,
  senderAddress: 0xc1f,
  received: 0xe06,
  body: 0x1000,
  rtfBody: 0x1009,
  htmlBody: 0x1013,
  name: 0x3001,
  address: 0x3003,
  content: 0x3701,
  shortFileName: 0x3704,
  fileName: 0x3707,
  smtpAddress: 0x39fe,
  codePage: 0x3ffd,
  senderSmtpAddress: 0x5d01,
  hidden: 0x7ffe,
} as const;
const Kind = { message: '000D', narrowString: '001E', wideString: '001F', bytes: '0102' } as const;
/** What precedes the fixed-size properties, 16 bytes each (MS-OXMSG 2.4). */
const HeaderBytes = { message: 32, attachedMessage: 24, other: 8 } as const;
const TO = 1;

function streamName(id: number, kind: string): string {
  return `__substg1.0_${id.toString(16).padStart(4, '0')}${kind}`;
}

/** The properties of a message, recipient or attachment. */
class Properties {
  readonly #fixed = new Map<number, Buffer>();
  readonly codePage: number | undefined;

  constructor(
    readonly folder: Compound,
    headerBytes: number,
    codePage?: number,
  ) {
    const list = folder.stream('__properties_version1.0') ?? Buffer.alloc(0);
    for (let at = headerBytes; at + 16 <= list.length; at += 16) {
      this.#fixed.set(list.readUInt16LE(at + 2), list.subarray(at + 8, at + 16));
    }
    this.codePage = this.number(Id.codePage) ?? codePage;
  }

  number(id: number): number | undefined {
    return this.#fixed.get(id)?.readUInt16LE();
  }

  time(id: number): number | undefined {
    const value = this.#fixed.get(id);
    return value && readFileTime(value, 0);
  }

  bytes(id: number, kind: string = Kind.bytes): Buffer | undefined {
    return this.folder.stream(streamName(id, kind));
  }

  string(id: number): string | undefined {
    const narrow = this.bytes(id, Kind.narrowString);
    const old =
      narrow &&
      (this.codePage
        ? decodeCodePage(narrow, this.codePage)
        : decode(narrow.subarray(0, narrow.at(-1) ? undefined : -1)));
    return (this.bytes(id, Kind.wideString)?.toString('utf16le') ?? old)?.replaceAll('\0', '');
  }

  /** Exchange gives people directory names such as `/O=FIRM/CN=ANN`, which nobody searches for. */
  person(nameId: number, ...addressIds: number[]): Person {
    const address = addressIds.map((id) => this.string(id)).find((text) => text && !text.startsWith('/'));
    return { name: this.string(nameId), address };
  }

  children(prefix: string): Properties[] {
    return this.folder.folders(prefix).map((folder) => new Properties(folder, HeaderBytes.other, this.codePage));
  }
}

function rtfText(compressed: Buffer | undefined): string | undefined {
  if (!compressed) return undefined;
  // The library trusts the stated length, and holds each byte as a number.
  if (compressed.readUInt32LE(0) > compressed.length) throw damaged();
  if (compressed.length > LIMITS.compressedRtfBytes) throw tooLarge(LIMITS.compressedRtfBytes);
  return readRtf(Buffer.from(decompressRTF([...compressed]))).text;
}

function messageOf(message: Properties, depth: number): Message {
  if (depth > LIMITS.markupDepth) throw damaged();
  const htmlBytes = message.bytes(Id.htmlBody);
  const html = htmlBytes ? decode(htmlBytes, { markup: true }) : message.string(Id.htmlBody);
  let text = message.string(Id.body) || (html ? '' : (rtfText(message.bytes(Id.rtfBody)) ?? ''));

  const attachments: Attachment[] = [];
  for (const attachment of message.children('__attach_')) {
    const content = attachment.bytes(Id.content);
    const name = attachment.string(Id.fileName) || attachment.string(Id.shortFileName) || 'attachment';
    if (content && !attachment.number(Id.hidden)) attachments.push({ name, content });
    // An attached message is no file of its own, so it is read as part of this one.
    for (const folder of attachment.folder.folders(streamName(Id.content, Kind.message))) {
      const inner = messageOf(new Properties(folder, HeaderBytes.attachedMessage, message.codePage), depth + 1);
      text += `\n\n${readMessage(inner).text}`;
      attachments.push(...inner.attachments);
    }
  }

  const recipients = message.children('__recip_');
  const people = (direct: boolean): Person[] =>
    recipients
      .filter((recipient) => ((recipient.number(Id.recipientKind) ?? TO) === TO) === direct)
      .map((recipient) => recipient.person(Id.name, Id.smtpAddress, Id.address));
  return {
    subject: message.string(Id.subject),
    from: [message.person(Id.senderName, Id.senderSmtpAddress, Id.senderAddress)],
    to: people(true),
    cc: people(false),
    date: message.time(Id.sent) ?? message.time(Id.received),
    text,
    html,
    attachments,
  };
}

export function read(file: Compound): Reading {
  return readMessage(messageOf(new Properties(file, HeaderBytes.message), 0));
}
