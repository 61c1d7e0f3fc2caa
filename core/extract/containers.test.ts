import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { listMembers, newContext } from './containers.ts';
import { LIMITS, MEGABYTE } from './limits.ts';
import { readOriginal } from './original.ts';
import { read as readMailbox } from './readers/mbox.ts';
import {
  collect,
  compoundOf,
  fixture,
  mailOf,
  mboxOf,
  msgStreams,
  onDisk,
  readAll,
  readOne,
  removeFiles,
  tarOf,
  zipOf,
} from './testing/files.ts';
import { compressedRtf } from './testing/fuzz.ts';

afterAll(removeFiles);

const texts = (documents) => documents.map(({ member, text, problem }) => [member, problem ?? text]);

describe('archives', () => {
  const files = { 'notes/a.txt': 'one', 'song.mp3': randomBytes(100_000), 'b.html': '<p>two' };

  test.each([
    ['a.zip', async () => zipOf({ 'notes/': '', '__MACOSX/._a.txt': 'x', ...files })],
    ['a.tar', () => tarOf({ notes: { type: 'directory' }, link: { type: 'symlink', linkname: 'b.html' }, ...files })],
    ['a.tar.gz', async () => gzipSync(await tarOf(files))],
    ['a.tgz', async () => gzipSync(await tarOf(files))],
  ])('%s gives each member and then itself', async (name, make) => {
    const documents = await readAll(name, await make());
    expect(texts(documents)).toEqual([
      ['notes/a.txt', 'one'],
      ['song.mp3', ''],
      ['b.html', 'two'],
      [undefined, ''],
    ]);
    expect(documents.map(({ type }) => type)).toEqual(['text', 'audio', 'web', 'archive']);
    expect(documents[1].size).toBe(100_000);
    expect(new Date(documents[0].date).toISOString()).toMatch(/^2024-05-0[5-7]/);
  });

  test('a gzip file holds one member', async () => {
    expect(texts(await readAll('log.txt.gz', gzipSync('one')))).toEqual([
      ['log.txt', 'one'],
      [undefined, ''],
    ]);
  });

  test('paths are made relative and unique', async () => {
    const names = ['../../a.txt', '/a.txt', 'a (2).txt', 'dir\\b.txt', 'wow!/c.txt', '井戸.txt'];
    const documents = await readAll('a.zip', zipOf(names.map((name) => [name, 'x'])));
    expect(documents.map(({ member }) => member)).toEqual([
      'a.txt',
      'a (2).txt',
      'a (2) (2).txt',
      'dir/b.txt',
      'wow!_/c.txt',
      '井戸.txt',
      undefined,
    ]);
  });

  test('the gate is asked at every level, with the name as it was written', async () => {
    const inner = mailOf({ attachments: { id_rsa: 'key', 'ok.txt': 'fine' } });
    const zip = zipOf([
      ['.env', 'secret'],
      ['.env', 'secret'],
      ['in.mbox', mboxOf([inner])],
    ]);
    const documents = await readAll('a.zip', zip, { admit: (path) => !/^(\.env|id_rsa|1\.eml)$/.test(path) });
    expect(documents.map(({ member }) => member)).toEqual([
      'in.mbox!/1.eml',
      'in.mbox!/1.eml!/ok.txt',
      'in.mbox',
      undefined,
    ]);
  });

  test('a bad member costs only itself', async () => {
    const zip = zipOf([
      ['a.txt', 'secret', { flags: 1 }],
      ['b.pdf', 'noise'],
      ['c.txt', 'xz', { method: 95 }],
      ['d.txt', 'fine'],
    ]);
    expect(texts(await readAll('a.zip', zip))).toEqual([
      ['a.txt', 'It is locked with a password.'],
      ['b.pdf', expect.stringContaining('damaged')],
      ['c.txt', expect.stringContaining('method')],
      ['d.txt', 'fine'],
      [undefined, ''],
    ]);
  });

  test.each([
    ['a.tar', (bytes) => bytes],
    ['a.tgz', gzipSync],
  ])('%s cut short keeps its first members and says that it is damaged', async (name, pack) => {
    const whole = pack(await tarOf({ 'a.txt': 'one', 'b.bin': randomBytes(3 * MEGABYTE) }));
    const documents = texts(await collect({ name, path: onDisk(name, whole.subarray(0, 2 * MEGABYTE)) }));
    expect(documents[0]).toEqual(['a.txt', 'one']);
    expect(documents.at(-1)).toEqual([undefined, expect.stringContaining('damaged')]);
  });

  test('nesting stops at the limit, in words', async () => {
    const nest = (depth) => (depth === 1 ? zipOf({ 'a.txt': 'core' }) : zipOf({ 'in.zip': nest(depth - 1) }));
    expect((await readAll('a.zip', nest(LIMITS.nesting)))[0].text).toBe('core');
    expect((await readAll('a.zip', nest(LIMITS.nesting + 1)))[0].problem).toMatch(/more than 8 levels/);
  });

  test('expansion stops at the limit, in words', async () => {
    const zeros = gzipSync(Buffer.alloc(16 * MEGABYTE));
    const header = (await tarOf({ 'a.bin': Buffer.alloc(0) })).subarray(0, 512);
    header.write('20000000000 ', 124);
    header.write(
      header
        .fill(' ', 148, 156)
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, '0'),
      148,
    );
    const bomb = Buffer.concat([gzipSync(header), ...Array(128).fill(zeros)]);
    expect((await readOne('a.tgz', bomb)).problem).toBe('It unpacks to more than 1 GB, the limit for its size.');
  });

  test('the number of members stops at the limit, in words', async () => {
    const members = Array.from({ length: LIMITS.members + 1 }, (_, index) => ({ path: `${index}` }));
    const listing = listMembers(members, newContext({ admit: () => false }, 0));
    await expect(listing[Symbol.asyncIterator]().next()).rejects.toThrow('more than 1,000,000 files');
  });
});

describe('mail', () => {
  test('a message gives its headers, body and attachments', async () => {
    const mail = mailOf({
      subject: '=?utf-8?q?Gr=C3=B6=C3=9Fe?=',
      attachments: { 'plan.docx': fixture('letter.docx') },
    });
    const date = Date.UTC(2024, 4, 6, 12);
    expect(await readAll('a.eml', mail)).toMatchObject([
      {
        type: 'mail',
        title: 'Größe',
        author: 'Sender <sender@example.org>',
        date,
        text: 'From: Sender <sender@example.org>\nTo: reader@example.org\nSubject: Größe\n\nBody',
      },
      { member: 'plan.docx', type: 'document', text: expect.stringContaining('groundwater') },
    ]);
  });

  test('of two alternatives, the HTML one adds only what the plain one lacks', async () => {
    const body =
      '--b\n\nThe pump is dry.\n--b\nContent-Type: text/html\n\n<p>The <b>pump</b> is dry.<p>Call the plumber.\n--b--';
    const { text } = await readOne(
      'a.eml',
      mailOf({ headers: 'Content-Type: multipart/alternative; boundary=b\n', body }),
    );
    expect(text.split('\n\n')[1]).toBe('The pump is dry.\nCall the plumber.');
  });

  test('an encrypted message gives its headers and says why no more', async () => {
    const mail = mailOf({ headers: 'Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n' });
    expect(await readAll('a.eml', mail)).toMatchObject([
      { title: 'Hello', problem: expect.stringContaining('locked') },
    ]);
  });

  test("Apple Mail's wrapping is left out", async () => {
    const mail = mailOf({});
    expect((await readOne('1.emlx', `${mail.length}  \n${mail}<plist/>`)).text).toMatch(/\nBody$/);
  });

  const mailbox = mboxOf([
    mailOf({ subject: 'One', body: '>From the well\n\nFrom here on it is dry' }),
    mailOf({ subject: 'Deleted', headers: 'X-Mozilla-Status: 0009\n' }),
    mailOf({ subject: 'Three' }),
  ]);

  test.each([
    ['a.mbox', '\n'],
    ['Inbox', '\r\n'],
  ])('mailbox %s gives a document a message', async (name, end) => {
    const documents = await readAll(name, mailbox.replaceAll('\n', end));
    expect(documents.map(({ member, title }) => [member, title])).toEqual([
      ['1.eml', 'One'],
      ['3.eml', 'Three'],
      [undefined, undefined],
    ]);
    expect(documents[0].text).toMatch(/\nFrom the well\n\nFrom here on it is dry$/);
  });

  test('a mailbox is split alike in any blocks, and read no further than needed', async () => {
    const bytes = Buffer.from(mailbox.repeat(30));
    async function split(size) {
      let position = 0;
      function* chunks() {
        for (; position < bytes.length; position += size) yield bytes.subarray(position, position + size);
      }
      const messages = [];
      for await (const member of readMailbox({ chunks }, {}).members)
        messages.push({ position, text: member.open('m').bytes().toString() });
      return messages;
    }
    const whole = (await split(bytes.length)).map(({ text }) => text);
    expect(whole).toHaveLength(60);
    for (const size of [1, 7, 1000, 1025]) {
      const messages = await split(size);
      expect(messages.map(({ text }) => text)).toEqual(whole);
      expect(messages[0].position).toBeLessThan(3000);
    }
  });

  test('an Outlook message, with an attached file and an attached message', async () => {
    const msg = compoundOf({
      ...msgStreams({
        '0037': 'Größe',
        '0C1A': 'Sender',
        '0C1F': '/O=FIRM/CN=S',
        '5D01': 'sender@example.org',
        1009: compressedRtf(),
      }),
      ...msgStreams({ 3001: 'Reader', 3003: 'reader@example.org' }, '__recip_version1.0_#00000000/'),
      ...msgStreams({ 3707: 'a.txt', 3701: Buffer.from('attached') }, '__attach_version1.0_#00000000/'),
      ...msgStreams({ '0037': 'Earlier', 1000: 'forwarded' }, '__attach_version1.0_#00000001/__substg1.0_3701000D/'),
    });
    expect(texts(await readAll('a.msg', msg))).toEqual([
      [
        undefined,
        'From: Sender <sender@example.org>\nTo: Reader <reader@example.org>\nSubject: Größe\n\nhello world\n\nSubject: Earlier\n\nforwarded',
      ],
      ['a.txt', 'attached'],
    ]);
  });
});

describe('originals', () => {
  test('every member that was extracted can be read back, through streamed containers', async () => {
    const picture = randomBytes(2 * MEGABYTE);
    const mail = mailOf({ attachments: { 'plan.pdf': fixture('letter.pdf') } });
    const tgz = gzipSync(await tarOf({ 'skip.bin': picture, 'Inbox.mbox': mboxOf([mailOf({}), mail]) }));
    const path = onDisk(
      'all.zip',
      zipOf([
        ['a.jpg', 'first'],
        ['a.jpg', picture],
        ['mail.tgz', tgz],
      ]),
    );
    const documents = await collect({ name: 'all.zip', path });
    expect(documents).toHaveLength(9);
    for (const { member, size } of documents) expect((await readOriginal(path, member)).length).toBe(size);
    expect(picture.equals(await readOriginal(path, 'a (2).jpg'))).toBe(true);
    expect(fixture('letter.pdf').equals(await readOriginal(path, 'mail.tgz!/Inbox.mbox!/2.eml!/plan.pdf'))).toBe(true);
    await expect(readOriginal(path, 'mail.tgz!/gone.txt')).rejects.toThrow('no longer there');
  });
});
