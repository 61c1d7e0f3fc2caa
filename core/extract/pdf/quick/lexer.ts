/** Thrown for whatever the quick reader does not know for certain. PDFium then reads the page. */
export class Unsupported extends Error {}

export const Token = {
  end: 0,
  number: 1,
  name: 2,
  string: 3,
  keyword: 4,
  arrayStart: 5,
  arrayEnd: 6,
  dictionaryStart: 7,
  dictionaryEnd: 8,
} as const;
export type Token = (typeof Token)[keyof typeof Token];

const REGULAR = 0;
const SPACE = 1;
const DELIMITER = 2;
const CLASSES = new Uint8Array(256);
for (const character of '\0\t\n\f\r ') CLASSES[character.charCodeAt(0)] = SPACE;
for (const character of '()<>[]{}/%') CLASSES[character.charCodeAt(0)] = DELIMITER;

const [PERCENT, OPEN, CLOSE, PLUS, MINUS, DOT, SLASH, ZERO, NINE, LESS, GREATER, LEFT, BACKSLASH, RIGHT] = Array.from(
  '%()+-./09<>[\\]',
  (character) => character.charCodeAt(0),
);
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '\n': '', '\r': '', '\r\n': '' };

function unescapeString(_: string, body: string): string {
  return body >= '0' && body < '8' ? String.fromCharCode(Number.parseInt(body, 8) & 0xff) : (ESCAPES[body] ?? body);
}

/** Cuts PDF syntax into tokens (ISO 32000, 7.2). `source` and every string hold one byte a character. */
export class Lexer {
  /** The last number token's value. */
  number = 0;
  /** The last name, string or keyword. */
  text = '';

  constructor(
    readonly source: string,
    public at = 0,
  ) {}

  next(): Token {
    const { source } = this;
    let at = this.at;
    for (; at < source.length; at++) {
      const code = source.charCodeAt(at);
      if (CLASSES[code] === SPACE) continue;
      if (code === PERCENT) {
        while (at < source.length && source[at] !== '\n' && source[at] !== '\r') at++;
        continue;
      }
      this.at = at + 1;
      if ((code >= ZERO && code <= NINE) || code === MINUS || code === DOT || code === PLUS) return this.#number(at);
      if (code === OPEN) return this.#string();
      if (code === LEFT) return Token.arrayStart;
      if (code === RIGHT) return Token.arrayEnd;
      if (code === SLASH) return this.#name();
      if (code === LESS || code === GREATER) return this.#angled(code);
      this.text = this.#word(at);
      return Token.keyword;
    }
    this.at = at;
    return Token.end;
  }

  #word(start: number): string {
    const { source } = this;
    while (this.at < source.length && CLASSES[source.charCodeAt(this.at)] === REGULAR) this.at++;
    return source.slice(start, this.at);
  }

  #name(): Token {
    const name = this.#word(this.at);
    this.text = name.includes('#')
      ? name.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
      : name;
    return Token.name;
  }

  #number(start: number): Token {
    const { source } = this;
    const first = source.charCodeAt(start);
    let at = first === MINUS || first === PLUS ? start + 1 : start;
    let value = 0;
    let divisor = 0;
    for (; at < source.length; at++) {
      const code = source.charCodeAt(at);
      if (code >= ZERO && code <= NINE) {
        value = value * 10 + code - ZERO;
        divisor *= 10;
      } else if (code === DOT && divisor === 0) divisor = 1;
      else break;
    }
    this.at = at;
    this.number = (first === MINUS ? -value : value) / (divisor || 1);
    return Token.number;
  }

  #string(): Token {
    const { source, at: start } = this;
    let escaped = false;
    for (let at = start, depth = 1; at < source.length; at++) {
      const code = source.charCodeAt(at);
      if (code === BACKSLASH) {
        escaped = true;
        at++;
      } else if (code === OPEN) depth++;
      else if (code === CLOSE && --depth === 0) {
        const text = source.slice(start, at);
        this.text = escaped ? text.replace(/\\([0-7]{1,3}|\r\n|.)/gs, unescapeString) : text;
        this.at = at + 1;
        return Token.string;
      }
    }
    throw new Unsupported('a string with no end');
  }

  #angled(code: number): Token {
    const { source } = this;
    if (source.charCodeAt(this.at) === code) {
      this.at++;
      return code === LESS ? Token.dictionaryStart : Token.dictionaryEnd;
    }
    let text = '';
    let high = -1;
    for (let at = this.at; code === LESS && at < source.length; at++) {
      const digit = source.charCodeAt(at);
      if (digit === GREATER) {
        this.text = high < 0 ? text : text + String.fromCharCode(high << 4);
        this.at = at + 1;
        return Token.string;
      }
      if (CLASSES[digit] === SPACE) continue;
      const value = (digit & 0xf) + (digit > NINE ? 9 : 0);
      if (high >= 0) text += String.fromCharCode(((high << 4) | value) & 0xff);
      high = high < 0 ? value : -1;
    }
    throw new Unsupported('a stray angle bracket');
  }
}
