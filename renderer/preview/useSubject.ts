import { startTransition, useEffect, useState } from 'react';
import type { SearchRequest } from '../../core/api/requests.ts';
import type { Hit } from '../../core/api/search.ts';
import { hitAt, pageOf, requestFor } from '../search/feed.ts';
import { feed } from '../search/session.ts';
import { whenTypingPauses } from '../search/typing.ts';

/** Longer than the gap between the repeats of a held arrow key. */
const AFTER_MOVING_MS = 45;

/** What the preview shows: a hit, and the search that found it. */
export interface Subject {
  hit: Hit;
  /** Asks for the page of results that holds the hit. */
  request: SearchRequest;
  /** The words to mark: the query, after any correction. */
  query: string;
}

/** Follows the selection, but only in pauses, so that it takes nothing from typing or moving. */
export function useSubject(): Subject | undefined {
  const [subject, setSubject] = useState<Subject>();
  useEffect(() => {
    function take(): void {
      const { results, selected } = feed.state.get();
      const hit = hitAt(results, selected);
      if (!results || !hit || !feed.isCurrent) return;
      const request = requestFor(results, pageOf(results, selected));
      startTransition(() => setSubject({ hit, request, query: results.summary.suggestion ?? request.query }));
    }
    let cancel = whenTypingPauses(take);
    const unsubscribe = feed.state.subscribe(() => {
      cancel();
      cancel = whenTypingPauses(take, AFTER_MOVING_MS);
    });
    return () => {
      unsubscribe();
      cancel();
    };
  }, []);
  return subject;
}
