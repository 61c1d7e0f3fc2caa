// Chooses, from the texts of all the links to a page, the few that are indexed with it.
import { detached } from '../urls.ts';

const MAX_ANCHORS = 8;
const MAX_CANDIDATES = 24;
/** A text that leads to more pages than this names none of them. */
const MAX_TARGETS_OF_A_NAME = 20;
const NAVIGATION =
  /^\P{L}*(?:(?:click |read )?(?:here|more)|next|prev(?:ious)?|back|up|top|home|link|older|newer|continue|https?:\S+)?(?: page)?[^\p{L}]*$/iu;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export class AnchorTally {
  /** For each page, how many pages use each text for it. */
  readonly #counts: (Map<string, number> | undefined)[] = [];
  readonly #names = new Map<string, { text: string; targets: number }>();

  /** `line` holds the texts that one page uses for `target`, separated by tabs. */
  add(target: number, line: string): void {
    if (line === '') return;
    this.#counts[target] ??= new Map();
    const counts = this.#counts[target];
    for (const text of line.split('\t')) {
      const count = counts.get(text);
      if (count !== undefined) counts.set(text, count + 1);
      else if (counts.size < MAX_CANDIDATES) counts.set(this.#name(text), 1);
    }
  }

  /** The commonest texts that say something that the title does not, in a stable order. */
  chosen(target: number, title: string): string[] {
    const said = new Set(wordsOf(title));
    const commonestFirst = [...(this.#counts[target] ?? [])].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
    const anchors: string[] = [];
    for (const [text] of commonestFirst) {
      if ((this.#names.get(text)?.targets ?? 0) > MAX_TARGETS_OF_A_NAME || NAVIGATION.test(text)) continue;
      if (wordsOf(text).some((word) => !said.has(word)) && anchors.push(text) === MAX_ANCHORS) break;
    }
    return anchors.sort();
  }

  #name(text: string): string {
    let name = this.#names.get(text);
    if (!name) {
      name = { text: detached(text), targets: 0 };
      this.#names.set(name.text, name);
    }
    name.targets++;
    return name.text;
  }
}
