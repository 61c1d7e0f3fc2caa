import { textString } from './encodings.ts';
import type { PdfFile } from './file.ts';
import type { Font } from './font.ts';
import { Layout } from './layout.ts';
import { Lexer, Token, Unsupported } from './lexer.ts';
import { type Dictionary, expectDictionary, expectNumber } from './objects.ts';

type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];
type Operand = number | string;

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const SPACE = 32;
const MAX_FORM_DEPTH = 8;
/** Letters set further apart than this share of their size may be separate words, or one spaced-out word. */
const MAX_LETTER_SPACING = 0.1;

function multiply(m: Matrix, n: Matrix): Matrix {
  return [
    m[0] * n[0] + m[1] * n[2],
    m[0] * n[1] + m[1] * n[3],
    m[2] * n[0] + m[3] * n[2],
    m[2] * n[1] + m[3] * n[3],
    m[4] * n[0] + m[5] * n[2] + n[4],
    m[4] * n[1] + m[5] * n[3] + n[5],
  ];
}

/** What `q` saves and `Q` restores. */
interface State {
  transform: Matrix;
  font: Font | undefined;
  size: number;
  letterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
}

/** Follows a page's drawing operators just far enough to place its text (ISO 32000, 9.4). */
export class Interpreter {
  readonly layout = new Layout();
  #state: State = {
    transform: IDENTITY,
    font: undefined,
    size: 0,
    letterSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
  };
  readonly #saved: State[] = [];
  #line: Matrix = [...IDENTITY];
  /** How far along the line the next character goes, in text space. */
  #advance = 0;
  /** How many stretches of marked content are open, and the text that one of them gives in place of what is drawn. */
  #marks = 0;
  #replacement: { marks: number; text: string } | undefined;

  constructor(
    private readonly file: PdfFile,
    private readonly fontOf: (font: Dictionary) => Font,
  ) {}

  run(content: string, resources: Dictionary, depth = 0): void {
    const lexer = new Lexer(content);
    let operands: Operand[] = [];
    for (let token = lexer.next(); token !== Token.end; token = lexer.next()) {
      if (token === Token.number) operands.push(lexer.number);
      else if (token === Token.string || token === Token.name) operands.push(lexer.text);
      else if (token === Token.keyword) {
        this.#operate(lexer.text, operands, resources, depth);
        operands = [];
      }
    }
  }

  #operate(operator: string, operands: Operand[], resources: Dictionary, depth: number): void {
    const state = this.#state;
    const numbers = operands as number[];
    switch (operator) {
      case 'TJ':
      case 'Tj':
        this.#show(operands);
        break;
      case 'Td':
        this.#newLine(numbers[0], numbers[1]);
        break;
      case 'Tf':
        state.font = this.fontOf(this.#resource(resources, 'Font', operands[0]));
        state.size = expectNumber(operands[1]);
        break;
      case 'BT':
      case 'Tm':
        this.#line = operator === 'BT' ? [...IDENTITY] : (numbers as Matrix);
        this.#advance = 0;
        break;
      case 'cm':
        state.transform = multiply(numbers as Matrix, state.transform);
        break;
      case 'q':
        this.#saved.push({ ...state });
        break;
      case 'Q':
        this.#state = this.#saved.pop() ?? state;
        break;
      case 'TD':
        state.leading = -numbers[1];
        this.#newLine(numbers[0], numbers[1]);
        break;
      case 'T*':
      case "'":
        this.#newLine(0, -state.leading);
        this.#show(operands);
        break;
      case 'TL':
        state.leading = numbers[0];
        break;
      case 'Tc':
        state.letterSpacing = numbers[0];
        break;
      case 'Tw':
        state.wordSpacing = numbers[0];
        break;
      case 'Tz':
        state.stretch = numbers[0] / 100;
        break;
      case 'BMC':
      case 'BDC':
        this.#openMark(operands, resources);
        break;
      case 'EMC':
        if (this.#marks-- === this.#replacement?.marks) this.#replacement = undefined;
        break;
      case 'Do':
        this.#drawForm(this.#resource(resources, 'XObject', operands[0]), resources, depth + 1);
        break;
      case 'BI':
      case '"':
        throw new Unsupported('a rare operator');
    }
  }

  #resource(resources: Dictionary, kind: string, name: Operand): Dictionary {
    return expectDictionary(this.file.dictionary(this.file.dictionary(resources, kind), String(name)));
  }

  #openMark(operands: Operand[], resources: Dictionary): void {
    this.#marks++;
    const isNamed = operands.length === 2;
    if (isNamed && this.#resource(resources, 'Properties', operands[1]).has('ActualText'))
      throw new Unsupported('named text');
    const at = operands.indexOf('ActualText');
    const text = at < 0 ? '' : textString(String(operands[at + 1]));
    if (text) this.#replacement ??= { marks: this.#marks, text };
  }

  #drawForm(form: Dictionary, resources: Dictionary, depth: number): void {
    const { file } = this;
    if (file.get(form, 'Subtype') !== 'Form') return;
    if (depth > MAX_FORM_DEPTH) throw new Unsupported('deep forms');
    const outer = this.#state;
    const matrix = form.has('Matrix') ? (file.array(form, 'Matrix').map(expectNumber) as Matrix) : IDENTITY;
    this.#state = { ...outer, transform: multiply(matrix, outer.transform) };
    const content = file.content(form);
    // Most forms are drawings, with no text to look for.
    if (content.includes('BT') || content.includes('Do'))
      this.run(content, file.dictionary(form, 'Resources') ?? resources, depth);
    this.#state = outer;
  }

  #newLine(x: number, y: number): void {
    const line = this.#line;
    line[4] += x * line[0] + y * line[2];
    line[5] += x * line[1] + y * line[3];
    this.#advance = 0;
  }

  /** Strings are drawn; a number between them moves the next one back, in thousandths of the font's size. */
  #show(items: Operand[]): void {
    if (items.length === 0) return;
    const { font, size, letterSpacing, wordSpacing, stretch, transform } = this.#state;
    const { 0: dx, 1: dy, 2: upX, 3: upY, 4: x, 5: y } = multiply(this.#line, transform);
    const isSound = size > 0 && stretch > 0 && Number.isFinite(dx + dy + upX + upY + x + y) && (dx !== 0 || dy !== 0);
    if (!font || !isSound || Math.abs(letterSpacing) > MAX_LETTER_SPACING * size) throw new Unsupported('odd spacing');
    const pen = { x, y, dx, dy, size: size * Math.sqrt(upX * upX + upY * upY) };
    const replacement = this.#replacement;
    for (const item of items) {
      if (typeof item === 'number') {
        this.#advance -= (item / 1000) * size * stretch;
        continue;
      }
      // An empty string after a gap must not close it.
      if (item === '') continue;
      let run = replacement?.text ?? '';
      if (replacement) replacement.text = '';
      let width = 0;
      for (let at = 0; at < item.length; at += font.codeBytes) {
        const code = font.codeBytes === 1 ? item.charCodeAt(at) : (item.charCodeAt(at) << 8) | item.charCodeAt(at + 1);
        if (!replacement) run += font.text(code);
        width += font.width(code) * size + letterSpacing + (code === SPACE && font.codeBytes === 1 ? wordSpacing : 0);
      }
      pen.x = x + this.#advance * dx;
      pen.y = y + this.#advance * dy;
      this.layout.add(run, pen, width * stretch);
      this.#advance += width * stretch;
    }
  }
}
