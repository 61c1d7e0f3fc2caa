import { decodeCodePage } from '../decode.ts';
import { LIMITS } from '../limits.ts';
import { CHARACTERS, CHARSETS, DESTINATIONS, type Destination } from '../office/rtf-words.ts';
import { tooDeep } from '../problems.ts';
import type { Source } from '../source.ts';
import { oneLine, tidy } from '../tidy.ts';
import type { Reading } from '../types.ts';

/** A control word with its number, an escaped byte, a control symbol, a brace, line ends, or plain text. */
const TOKEN = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\(.)|([{}])|[\r\n]+|([^\\{}\r\n]+)/sy;

/** What a group inherits from the one around it. */
interface State {
  destination: Destination;
  font?: number;
  /** How many characters follow `\u` for readers that do not know it. */
  fallbackLength: number;
  deleted?: boolean;
}

class RtfReader {
  readonly texts: Record<Destination, string> = {
    body: '',
    notes: '',
    title: '',
    author: '',
    fonts: '',
    date: '',
    info: '',
    none: '',
  };
  readonly date: Record<string, number> = {};
  readonly #outer: State[] = [];
  #state: State = { destination: 'body', fallbackLength: 1 };
  #codePage = 1252;
  #defaultFont: number | undefined;
  readonly #fontCodePages = new Map<number | undefined, number | undefined>();
  /** Bytes wait to be decoded together, since one character may take two. */
  #bytes = '';
  #toSkip = 0;
  /** After `\*`, a group whose first word is unknown is to be ignored. */
  #optional = false;

  constructor(rtf: string) {
    const tokens = new RegExp(TOKEN);
    for (let token = tokens.exec(rtf); token; token = tokens.exec(rtf)) {
      const [, word, number, hex, symbol, brace, text] = token;
      if (hex || text) this.#addBytes(text ?? String.fromCharCode(Number.parseInt(hex, 16)));
      else if (symbol && '\\{}'.includes(symbol)) this.#addBytes(symbol);
      else if (word === 'bin') tokens.lastIndex += Math.max(0, Number(number ?? 0));
      else if (word || symbol) this.#control(word ?? symbol, number === undefined ? undefined : Number(number));
      else if (brace) this.#group(brace);
    }
    this.#flush();
  }

  get isCutShort(): boolean {
    return this.#outer.length > 0;
  }

  #group(brace: string): void {
    this.#flush();
    this.#toSkip = 0;
    if (brace === '{') {
      if (this.#outer.push({ ...this.#state }) > LIMITS.markupDepth) throw tooDeep();
    } else {
      this.#state = this.#outer.pop() ?? this.#state;
      if (this.#outer.length === 0) this.#state.destination = 'none';
    }
  }

  #control(word: string, number: number | undefined): void {
    this.#flush();
    const state = this.#state;
    const destination = DESTINATIONS.get(word) ?? (this.#optional ? 'none' : undefined);
    this.#optional = word === '*';
    if (this.#toSkip > 0 && word !== 'u') this.#toSkip--;
    else if (destination) this.#enter(destination);
    else if (CHARACTERS.has(word)) this.#add(CHARACTERS.get(word) as string);
    else if (word === 'u') {
      this.#add(String.fromCharCode(number ?? 0));
      this.#toSkip = state.fallbackLength;
    } else if (word === 'uc') state.fallbackLength = number ?? 1;
    else if (word === 'f') state.font = number;
    else if (word === 'deleted') state.deleted = number !== 0;
    else if (word === 'plain') Object.assign(state, { font: undefined, deleted: false });
    else if (word === 'deff') this.#defaultFont = number;
    else if (word === 'ansicpg') this.#codePage = number ?? 1252;
    else if (word === 'mac') this.#codePage = 10000;
    else if (word === 'fcharset') this.#fontCodePages.set(state.font, CHARSETS.get(number ?? 0));
    else if (word === 'cpg' && state.destination === 'fonts') this.#fontCodePages.set(state.font, number);
    else if (state.destination === 'date' && number !== undefined) this.date[word] = number;
  }

  #enter(destination: Destination): void {
    // Nothing inside an ignored group counts, whatever it calls itself.
    if (this.#state.destination === 'none') return;
    this.#state.destination = destination;
    if (destination === 'notes') this.texts.notes += '\n';
  }

  #addBytes(bytes: string): void {
    if (this.#state.destination !== 'none') this.#bytes += bytes.slice(this.#toSkip);
    this.#toSkip = Math.max(0, this.#toSkip - bytes.length);
  }

  #flush(): void {
    if (this.#bytes === '') return;
    const codePage = this.#fontCodePages.get(this.#state.font ?? this.#defaultFont) ?? this.#codePage;
    const isAscii = !/[\x80-\xff]/.test(this.#bytes);
    this.#add(isAscii ? this.#bytes : decodeCodePage(Buffer.from(this.#bytes, 'latin1'), codePage));
    this.#bytes = '';
  }

  #add(text: string): void {
    if (!this.#state.deleted) this.texts[this.#state.destination] += text;
  }
}

export function readRtf(bytes: Buffer): Reading & { text: string } {
  const rtf = bytes.toString('latin1');
  const { texts, date, isCutShort } = new RtfReader(rtf.slice(Math.max(0, rtf.indexOf('{'))));
  const time = new Date(date.yr, date.mo - 1, date.dy, date.hr ?? 0, date.min ?? 0).getTime();
  return {
    text: tidy(`${texts.body}\n${texts.notes}`),
    title: oneLine(texts.title),
    author: oneLine(texts.author),
    date: time > 0 ? time : undefined,
    problem: isCutShort ? 'It ends too soon; what there is of it was read.' : undefined,
  };
}

export async function read(source: Source): Promise<Reading> {
  return readRtf(await source.bytes(LIMITS.textBytes));
}
