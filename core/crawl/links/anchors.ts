// Chooses, from the texts of all the links to a page, the few that are indexed with it.
import { detached } from '../../api/strings.ts';
import { namesIn } from './texts.ts';

const MAX_ANCHORS = 8;
const MAX_CANDIDATES = 24;
/** Words that lead to more pages than this name none of them. */
const MAX_TARGETS_OF_A_NAME = 20;
/** For sites too small for that rule to find these. */
const NAVIGATION =
  /^(?:(?:click |read )?(?:here|more)|next|prev|previous|back|up|top|home|link|older|newer|continue)(?: page)?$/;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
}

export class AnchorTally {
  /** For each page, how many pages use each text for it. */
  readonly #counts: (Map<string, number> | undefined)[] = [];

  /** For each of one page's links, its target (negative if it does not count) and the line of its texts. */
  add(targets: Int32Array, lines: string[]): void {
    for (let link = 0; link < targets.length; link++) if (targets[link] >= 0) this.#count(targets[link], lines[link]);
  }

  #count(target: number, line: string): void {
    this.#counts[target] ??= new Map();
    const counts = this.#counts[target];
    for (const text of namesIn(line)) {
      const count = counts.get(text);
      if (count !== undefined) counts.set(text, count + 1);
      else if (counts.size < MAX_CANDIDATES) counts.set(detached(text), 1);
    }
  }

  /**
   * For each page, its commonest texts in a stable order. A text is judged by the words that it adds to the page's
   * title, so "Next: Installing" counts as "next".
   */
  choose(titles: string[]): string[][] {
    const targets = new Map<string, number>();
    const candidates = titles.map((title, target) => {
      const byAddition = this.#byAddition(target, title);
      for (const addition of byAddition.keys()) targets.set(addition, (targets.get(addition) ?? 0) + 1);
      return byAddition;
    });
    return candidates.map((byAddition) =>
      [...byAddition]
        .filter(([addition]) => (targets.get(addition) ?? 0) <= MAX_TARGETS_OF_A_NAME && !NAVIGATION.test(addition))
        .slice(0, MAX_ANCHORS)
        .map(([, text]) => text)
        .sort(),
    );
  }

  /** The commonest first. */
  #byAddition(target: number, title: string): Map<string, string> {
    const said = new Set(wordsOf(title));
    const counts = [...(this.#counts[target] ?? [])].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
    const byAddition = new Map<string, string>();
    for (const [text] of counts) {
      const addition = wordsOf(text)
        .filter((word) => !said.has(word))
        .join(' ');
      if (addition && !byAddition.has(addition) && !/^https?:/.test(text)) byAddition.set(addition, text);
    }
    this.#counts[target] = undefined;
    return byAddition;
  }
}
