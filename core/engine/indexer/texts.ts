import { PassIntake } from './intake.ts';
import type { Session } from './session.ts';

/** These documents belong to no listed source. */
const NO_SOURCE = 0;
const TEXTS_AT_ONCE = 64;

export type Texts = AsyncIterable<{ location: string; text: string }>;

export async function addTexts(session: Session, texts: Texts): Promise<void> {
  const intake = new PassIntake(session.pipeline, NO_SOURCE, session.ended);
  const building: Promise<void>[] = [];
  try {
    for await (const { location, text } of texts) {
      const build = intake.build(location, { kind: 'text', location, text }, { cost: text.length });
      const kept = build.then((built) => built.keep(''));
      // It is awaited below; until then a failure must not count as unhandled.
      kept.catch(() => {});
      if (building.push(kept) > TEXTS_AT_ONCE) await building.shift();
    }
    await Promise.all(building);
  } finally {
    await intake.finish();
  }
}
