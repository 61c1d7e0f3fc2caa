import { stem } from 'porter2';

const ENDINGS = `sses ied ies us ss s eed eedly ed edly ing ingly ated bled ized tted y tional ational enci anci abli entli izer
  ization ation ator alism aliti alli fulness ousli ousness iveness iviti biliti bli logi fulli lessli li cli alize icate
  iciti ical ful ness ative al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize sion tion e ll`;
const EXCEPTIONS =
  'skis skies dying lying tying idly gently ugly early only singly andes inning outing canning herring earring proceed exceed succeed';

/**
 * The English stemmer is one long function, which V8 compiles anew each time a word takes a new way through it: some
 * twenty times in a large index. Taking all the ways first leaves a few.
 */
export function rehearseEnglish(): void {
  for (const start of ['communit', 'generat', 'arsen', 'y', 'play', 'hop', 'at', 'a', 'interrel'])
    for (const ending of ENDINGS.split(/\s+/)) stem(start + ending);
  for (const word of EXCEPTIONS.split(' ')) stem(word);
}
