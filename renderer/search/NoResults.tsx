import { FunnelX, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isBusy } from '../../core/api/status.ts';
import { perform, searchFor } from '../app/navigation.ts';
import { status } from '../connection/state.ts';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { counted } from '../ui/format.ts';
import { useStore } from '../ui/store.ts';
import { isFilter } from './completion.ts';
import type { Results } from './feed.ts';
import { tokensOf } from './query.ts';

interface Advice {
  reason: string;
  retry?: { label: string; query: string };
}

function adviceOn(query: string, documents: number): Advice {
  if (documents === 0) return { reason: 'Nothing has been indexed yet.' };
  const words = tokensOf(query)
    .filter((token) => !isFilter(token))
    .join(' ');
  if (!words) return { reason: 'No document passes these filters.' };
  if (tokensOf(query).some(isFilter)) {
    return {
      reason: 'No document both has these words and passes the filters.',
      retry: { label: 'Search without filters', query: words },
    };
  }
  if (words.includes('"')) {
    return {
      reason: 'Words in quotes must appear exactly as written, and in that order.',
      retry: { label: 'Search without quotes', query: words.replaceAll('"', '') },
    };
  }
  return {
    reason: `Nothing matches among your ${counted(documents, 'document')}. Try other words, or the “name:” filter for part of a file’s name.`,
  };
}

export function NoResults({ results: { request, summary } }: { results: Results }): ReactNode {
  const now = useStore(status);
  const help = <Button onClick={() => perform({ name: 'help' })}>Search syntax</Button>;
  if (summary.message) {
    return (
      <Empty icon={FunnelX} title="That filter needs another value">
        <p>{summary.message}</p>
        {help}
      </Empty>
    );
  }

  const { reason, retry } = adviceOn(request.query, now?.documents ?? 0);
  return (
    <Empty icon={SearchX} title="No results">
      <p>{reason}</p>
      {now?.sources.some(isBusy) && <p>Indexing is still under way. Results will appear here as they are found.</p>}
      {now?.sources.some((source) => source.state === 'paused') && (
        <p>Indexing is paused, so recent changes are missing.</p>
      )}
      <div className="button-row">
        {retry && (
          <Button look="primary" onClick={() => searchFor(retry.query)}>
            {retry.label}
          </Button>
        )}
        <Button onClick={() => perform({ name: 'show', view: 'sources' })}>See what is indexed</Button>
        {help}
      </div>
    </Empty>
  );
}
