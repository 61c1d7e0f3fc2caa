import { type Lexer, Token, Unsupported } from './lexer.ts';

export class Reference {
  constructor(readonly id: number) {}
}

export class Dictionary extends Map<string, Value> {
  /** A stream's bytes as they are stored. */
  stream?: Buffer;
}

/** Names and keywords are strings. The quick reader needs no string's content, so those are null. */
export type Value = number | string | null | undefined | Reference | Dictionary | Value[];

const MAX_DEPTH = 64;
const REFERENCE_END = /\s+\d+\s+R(?![A-Za-z])/y;

/** Parses the object that starts with `token` (ISO 32000, 7.3). */
export function parseValue(lexer: Lexer, token = lexer.next(), depth = 0): Value {
  if (depth > MAX_DEPTH) throw new Unsupported('deep nesting');
  switch (token) {
    case Token.number:
      REFERENCE_END.lastIndex = lexer.at;
      if (!REFERENCE_END.test(lexer.source)) return lexer.number;
      lexer.at = REFERENCE_END.lastIndex;
      return new Reference(lexer.number);
    case Token.name:
      return lexer.text;
    case Token.keyword:
      return lexer.text === 'null' ? undefined : lexer.text;
    case Token.string:
      return null;
    case Token.arrayStart: {
      const array: Value[] = [];
      for (let next = lexer.next(); next !== Token.arrayEnd; next = lexer.next())
        array.push(parseValue(lexer, next, depth + 1));
      return array;
    }
    case Token.dictionaryStart: {
      const dictionary = new Dictionary();
      for (let next = lexer.next(); next !== Token.dictionaryEnd; next = lexer.next()) {
        if (next !== Token.name) throw new Unsupported('a key that is no name');
        dictionary.set(lexer.text, parseValue(lexer, lexer.next(), depth + 1));
      }
      return dictionary;
    }
    default:
      throw new Unsupported('an object with no end');
  }
}

export function expectNumber(value: Value): number {
  if (typeof value !== 'number') throw new Unsupported('a missing number');
  return value;
}

export function expectDictionary(value: Value): Dictionary {
  if (!(value instanceof Dictionary)) throw new Unsupported('a missing dictionary');
  return value;
}
