import { lowestBit } from './bits.ts';
import { lowerCase } from './fold.ts';

/**
 * The Latin-script languages that have a stemmer, each with short words that give it away. Words that are common
 * in English or in source code are left out of the others' lists. Stored stems name a language by its position
 * here, so add at the end only.
 */
const MARKERS = {
  english: `the of and to in is that for with this are from was it as by on or not an at which if you when but
    they their there we has been were would should than these those a`,
  french: `le la les des du une est et dans que qui pour sur avec pas sont cette aux ce il nous vous elle mais ou
    au de un ont été être leur je ne se`,
  german: `der die das und ist nicht mit von den dem ein eine einen einer auf für sich auch werden wird zu im sind
    oder wir ich sie nach bei aus über des wurde haben`,
  spanish: `el la los las del que en una por con para es se su sus como más pero está son de un y al lo muy este
    esta fue han`,
  italian: `il di che è per non una sono della delle degli dei nel nella con più anche come questo questa gli la le
    un del alla si essere ha lo`,
  portuguese: `os não uma um que para com por mais são dos das em da na nas nos ao é se de foi está também pelo pela
    como muito`,
  dutch: `de het een van en niet dat zijn voor met op te aan ook als bij wordt worden deze maar naar ik uit die er
    hebben heeft`,
  swedish: `och att det som är för med på inte av till den har ett om en jag från kan eller också när de var`,
  danish: `og det som er på ikke af til den har et med en jeg fra kan eller også når blev efter noget meget være
    de hvad nogle`,
  norwegian: `og det som er på ikke av til den har et med en jeg fra kan eller også når ble etter noe mye være å
    de hva noen`,
  finnish: `ja ei että oli ovat se hän mutta kun myös tai kuin tämä joka ole sen ovat niin jos voi olla kanssa`,
  hungarian: `az és hogy nem egy meg van volt csak már vagy még ez azt mint kell vannak után között`,
  romanian: `și şi în de la cu pe este nu din pentru sunt că mai sau acest această un să`,
  turkish: `ve bir bu için ile de da çok daha olarak olan gibi ama veya değil sonra kadar ise`,
  czech: `je se na že pro jsou jako ale nebo který která které být jsem také při podle byl ve ze`,
  catalan: `el la els les amb que per una és dels més aquest aquesta són però de del als també en un`,
  slovene: `je se na da za ki so pa tudi kot ali bo lahko pri sem bil iz zelo`,
  basque: `eta da ez bat du ere dira izan baina hau zen dute edo behar egin`,
  irish: `agus ar na tá sé sí bhí ag atá níl seo leis chun ní`,
} as const;

export const LANGUAGES = Object.keys(MARKERS);
export const ENGLISH = 0;

const LONGEST_MARKER = 7;
/** A language must account for one word in this many. */
const WORDS_PER_MARKER = 10;
/** In a text this short, one marker beside accented letters is enough. */
const FEW_WORDS = 8;
const NAME_PARTICLES = ['de', 'da', 'di', 'del', 'la', 'le', 'van', 'von', 'dos', 'y'];
/** A long text is judged by this many pieces of this size, spread over it. */
const SAMPLES = 4;
const SAMPLE_BYTES = 1000;

const ENGLISH_MARKERS = new Set(MARKERS.english.split(/\s+/));
/** Made when first needed, which most searches never do. */
let markerMasks: Map<string, number> | undefined;

function maskMarkers(): Map<string, number> {
  const masks = new Map<string, number>();
  for (const [language, words] of Object.values(MARKERS).entries()) {
    for (const word of words.split(/\s+/)) masks.set(word, (masks.get(word) ?? 0) | (1 << language));
  }
  return masks;
}

/** A bit for each language that this lower-case word is a sign of. */
function languagesMarkedBy(word: string): number {
  markerMasks ??= maskMarkers();
  return word.length > LONGEST_MARKER ? 0 : (markerMasks.get(word) ?? 0);
}

export function isFunctionWord(word: string): boolean {
  return languagesMarkedBy(word) !== 0;
}

export function isEnglishFunctionWord(word: string): boolean {
  return word.length <= LONGEST_MARKER && ENGLISH_MARKERS.has(word);
}

/** A text with no such word is English, and need not be looked at. */
export function isForeignMarker(word: string): boolean {
  return languagesMarkedBy(word) > 1 << ENGLISH;
}

function sampleOf(bytes: Buffer, length: number): string {
  if (length <= SAMPLES * SAMPLE_BYTES) return bytes.toString('utf8', 0, length);
  const starts = Array.from({ length: SAMPLES }, (_, piece) =>
    Math.floor(((piece + 0.5) * length) / SAMPLES - SAMPLE_BYTES / 2),
  );
  return starts.map((start) => bytes.toString('utf8', start, start + SAMPLE_BYTES)).join('-');
}

/**
 * The language of a UTF-8 text, by the markers that stand between spaces: not those in `de.example.com` or
 * `op_en`. English wins unless another clearly does.
 */
export function languageOf(bytes: Buffer, length: number = bytes.length): number {
  const sample = sampleOf(bytes, length);
  const words = sample.split(/\s+/);
  const votes: number[] = [];
  const distinct: number[] = [];
  const seen: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const written = words[index];
    // One more is allowed for an accent that is written apart from its letter.
    const word = written.length > LONGEST_MARKER + 1 ? '' : lowerCase(written);
    const marked = languagesMarkedBy(word);
    // A capital in mid-sentence makes it part of a name, as in Los Angeles.
    if (marked === 0 || (index > 0 && written[0] !== word[0] && !/[.!?:]$/.test(words[index - 1]))) continue;
    const isNew = !seen.includes(word) && seen.push(word) > 0;
    for (let rest = marked; rest !== 0; rest &= rest - 1) {
      const language = lowestBit(rest);
      votes[language] = (votes[language] ?? 0) + 1;
      if (isNew) distinct[language] = (distinct[language] ?? 0) + 1;
    }
  }
  const needed =
    words.length <= FEW_WORDS && !NAME_PARTICLES.some((word) => seen.includes(word)) && /[À-ɏ]/.test(sample) ? 1 : 2;
  let winner = ENGLISH;
  for (const [language, count] of votes.entries()) {
    if (distinct[language] >= needed && count * WORDS_PER_MARKER >= words.length && count > (votes[winner] ?? 0))
      winner = language;
  }
  return winner;
}
