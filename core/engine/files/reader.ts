import { MEMBER_SEPARATOR } from '../../api/documents.ts';
import type { SourceReader } from '../indexer/source-kind.ts';
import { allNotes, rootRecord } from './tables.ts';

export const fileReader: SourceReader = {
  summary(records, { id }) {
    const skipped = { ...rootRecord(records, id)?.skipped };
    let waitingForOcr = 0;
    for (const { notes } of allNotes(records, id)) {
      if (notes.needsOcr) waitingForOcr++;
      for (const [rule, count] of Object.entries(notes.skipped ?? {})) skipped[rule] = (skipped[rule] ?? 0) + count;
    }
    return { skipped, waitingForOcr };
  },

  problems(records, { id }) {
    return [...allNotes(records, id)].flatMap(({ location, notes }) =>
      (notes.problems ?? []).map(({ member, reason }) => ({
        location: member ? location + MEMBER_SEPARATOR + member : location,
        reason,
      })),
    );
  },
};
