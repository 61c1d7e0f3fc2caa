// all    := (either | AND)*
// either := one ((OR | "|") one)*        OR binds tighter than AND, as in Recoll and web search
// one    := (NOT | "-") one | "(" all ")" | filter | text
import { type FilterContext, readFilter, readSort } from './filters.ts';
import { type Lexeme, lex } from './lexer.ts';
import { allOf, anyOf, type Node, type Query, type Sort } from './tree.ts';
import { analyze } from './words.ts';

/** Parentheses nested deeper than this are passed over. */
const MAX_DEPTH = 50;

class Parser {
  sort?: Sort;
  private at = 0;

  constructor(
    private readonly lexemes: Lexeme[],
    private readonly context: FilterContext,
  ) {}

  all(depth: number): Node[] {
    const clauses: Node[] = [];
    while (this.at < this.lexemes.length) {
      const { kind } = this.lexemes[this.at];
      if (kind === ')' && depth > 0) break;
      if (kind === ')' || kind === '|' || (kind === 'AND' && clauses.length > 0 && this.operandAt(this.at + 1)))
        this.at++;
      else {
        const node = this.either(depth);
        if (node) clauses.push(...(node.kind === 'and' ? node.children : [node]));
      }
    }
    return clauses;
  }

  private operandAt(at: number): boolean {
    const kind = this.lexemes[at]?.kind;
    return kind !== undefined && kind !== ')' && kind !== '|';
  }

  private either(depth: number): Node | undefined {
    const choices = [this.one(depth)];
    for (;;) {
      const kind = this.lexemes[this.at]?.kind;
      if ((kind !== 'OR' && kind !== '|') || !this.operandAt(this.at + 1)) break;
      this.at++;
      choices.push(this.one(depth));
    }
    const present = choices.filter((choice) => choice !== undefined);
    return present.length > 0 ? anyOf(present) : undefined;
  }

  private one(depth: number): Node | undefined {
    let negated = false;
    for (; ['-', 'NOT'].includes(this.lexemes[this.at].kind) && this.operandAt(this.at + 1); this.at++)
      negated = !negated;
    const node = this.operand(this.lexemes[this.at++], depth);
    return node && negated ? { kind: 'not', child: node } : node;
  }

  private operand(lexeme: Lexeme, depth: number): Node | undefined {
    if (lexeme.kind === 'filter') {
      if (lexeme.name !== 'sort') return readFilter(lexeme.name, lexeme.typed, this.context);
      this.sort = readSort(lexeme.typed);
      return undefined;
    }
    if ('typed' in lexeme) return analyze(lexeme.typed);
    if (lexeme.kind !== '(' || depth === MAX_DEPTH) return undefined;
    const inside = this.all(depth + 1);
    this.at++;
    return inside.length > 0 ? allOf(inside) : undefined;
  }
}

/** Any string is a query. Only a filter's value can be wrong, which throws FilterError. */
export function parseQuery(text: string, unfinished: boolean, context: FilterContext): Query {
  const parser = new Parser(lex(text, unfinished), context);
  const clauses = parser.all(0);
  return { clauses, sort: parser.sort };
}
