import {
  AppWindow,
  Bookmark,
  Copy,
  CornerDownLeft,
  Download,
  FolderOpen,
  PanelRight,
  Sparkles,
  Star,
} from 'lucide-react';
import { isWebLocation } from '../../core/api/locations.ts';
import { query } from '../app/navigation.ts';
import { desktop, isLauncher } from '../connection/connection.ts';
import { exportTo } from '../connection/export.ts';
import { history } from '../connection/state.ts';
import { createStore, useStore } from '../ui/store.ts';
import { type Action, KEYS } from './actions.ts';
import * as documents from './documents.ts';
import { hitAt } from './feed.ts';
import { feed } from './session.ts';

export const previewShown = createStore(!isLauncher && localStorage.getItem('preview') !== 'hidden');

function togglePreview(): void {
  previewShown.set(!previewShown.get());
  localStorage.setItem('preview', previewShown.get() ? 'shown' : 'hidden');
}

function onSelected(act: (location: string) => unknown): () => Promise<unknown> {
  return async () => {
    const hit = await feed.selectedHit();
    return hit && act(hit.location);
  };
}

export const openSelected = onSelected((location) => documents.openDocument(location, query.get()));

/** What can be done with the selected hit and the search, most useful first. */
export function useResultActions(): Action[] {
  const { results, selected } = useStore(feed.state);
  const hasPreview = useStore(previewShown);
  useStore(history);
  const location = hitAt(results, selected)?.location;
  const isFile = !isWebLocation(location ?? '');

  const actions: (Action | false | undefined)[] = [
    { label: isFile && !desktop ? 'Download' : 'Open', icon: CornerDownLeft, keys: KEYS.open, run: openSelected },
    desktop &&
      isFile && {
        label: 'Show in folder',
        icon: FolderOpen,
        keys: KEYS.reveal,
        run: onSelected(documents.revealDocument),
      },
    { label: 'Copy location', icon: Copy, keys: KEYS.copy, run: onSelected(documents.copyLocation) },
    { label: 'Find similar', icon: Sparkles, keys: KEYS.similar, run: onSelected(documents.findSimilar) },
    {
      label: documents.isFavourite(location) ? 'Remove from favourites' : 'Add to favourites',
      icon: Star,
      keys: KEYS.favourite,
      run: onSelected(documents.toggleFavourite),
    },
    {
      label: documents.isSaved(query.get()) ? 'Forget this search' : 'Save this search',
      icon: Bookmark,
      keys: KEYS.save,
      run: () => documents.toggleSaved(query.get()),
    },
    isLauncher
      ? {
          label: 'Show in main window',
          icon: AppWindow,
          keys: KEYS.preview,
          run: () => desktop?.showInMainWindow({ name: 'search', query: query.get() }),
        }
      : {
          label: hasPreview ? 'Hide preview' : 'Show preview',
          icon: PanelRight,
          keys: KEYS.preview,
          run: togglePreview,
        },
    ...(['csv', 'json'] as const).map(
      (format) =>
        desktop &&
        !isLauncher &&
        results && {
          label: `Export results as ${format.toUpperCase()}…`,
          icon: Download,
          run: () => exportTo({ what: 'results', format, search: results.request }),
        },
    ),
  ];
  return actions.filter((action) => !!action);
}
