import type { SegmentInfo } from '../../index/types.ts';
import type { Assignment, Outcome } from './jobs.ts';

export const LANES = ['urgent', 'normal', 'background'] as const;
export type Lane = (typeof LANES)[number];

/** A job on its way through the pool. */
export interface Order extends Assignment {
  location: string;
  lane: Lane;
  /** About how many bytes of plain text would take as long. */
  cost: number;
  /** Its documents get segments of their own, so that nothing waits on it to be committed. */
  alone: boolean;
  /** It was being read when the process died. No two such run at once, so that the next death tells them apart. */
  suspect?: boolean;
  /** Set by its owner: it is not started, and is stopped if it takes long. */
  cancelled: boolean;
  /** Called again if its worker dies before handing over, and the job is done anew. */
  answer(outcome: Outcome): void;
  handedOver(handover: Handover): void;
}

/** Staged segments that hold all the documents of these orders, and no others. */
export interface Handover {
  segments: SegmentInfo[];
  orders: Order[];
}
