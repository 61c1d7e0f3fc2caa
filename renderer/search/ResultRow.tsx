import { Star } from 'lucide-react';
import { type DragEvent, type MouseEvent, memo, type ReactNode } from 'react';
import { isWebLocation } from '../../core/api/locations.ts';
import type { Hit } from '../../core/api/search.ts';
import { dragOut } from '../app/DropTarget.tsx';
import { desktop, isLauncher } from '../connection/connection.ts';
import { history, useSource } from '../connection/state.ts';
import { capitalised, counted, formatBytes, formatWhen } from '../ui/format.ts';
import { formatPlace } from '../ui/locations.ts';
import { Marked } from '../ui/Marked.tsx';
import { usePart } from '../ui/store.ts';
import { Trail } from '../ui/Trail.tsx';
import { TYPES, TypeIcon } from '../ui/TypeIcon.tsx';
import { attempt } from '../ui/toast.ts';
import { isFavourite } from './documents.ts';
import { rowId } from './Option.tsx';
import { openSelected } from './resultActions.ts';
import { feed } from './session.ts';

interface Props {
  hit: Hit;
  row: number;
  count: number;
  selected: boolean;
  onMenu(at: { x: number; y: number }): void;
}

function Snippet({ hit: { snippet, type, size } }: { hit: Hit }): ReactNode {
  const kind = size > 0 && type !== 'folder' ? `${TYPES[type].label}, ${formatBytes(size)}` : TYPES[type].label;
  return (
    <p className="snippet" dir="auto">
      {snippet?.text ? <Marked text={snippet.text} marks={snippet.marks} /> : kind}
    </p>
  );
}

export const ResultRow = memo(function ResultRow({ hit, row, count, selected, onMenu }: Props): ReactNode {
  const root = useSource(hit.source, 'location');
  const isOffline = useSource(hit.source, 'state') === 'offline';
  const isKept = usePart(history, () => isFavourite(hit.location));

  function showMenu(event: MouseEvent): void {
    event.preventDefault();
    onMenu({ x: event.clientX, y: event.clientY });
  }

  function drag(event: DragEvent): unknown {
    if (isWebLocation(hit.location)) {
      for (const format of ['text/uri-list', 'text/plain']) event.dataTransfer.setData(format, hit.location);
      return;
    }
    event.preventDefault();
    return dragOut(hit.location);
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are the search box's, which keeps the focus.
    <div
      id={rowId('results', row)}
      className="result"
      role="option"
      tabIndex={-1}
      aria-selected={selected}
      aria-posinset={row + 1}
      aria-setsize={count}
      draggable={desktop !== undefined || isWebLocation(hit.location)}
      onMouseDown={() => feed.select(row)}
      onClick={isLauncher ? attempt(openSelected) : undefined}
      onDoubleClick={isLauncher ? undefined : attempt(openSelected)}
      onContextMenu={showMenu}
      onDragStart={attempt(drag)}
    >
      <TypeIcon type={hit.type} />
      <div className="result-line">
        <span className="result-title clip" dir="auto">
          <Marked text={hit.title} marks={hit.titleMarks} />
        </span>
        {isKept && <Star className="favourite" role="img" aria-label="Favourite" />}
        {isOffline && (
          <span className="badge" data-tone="warning">
            Offline
          </span>
        )}
        <span className="result-date">{capitalised(formatWhen(hit.modified))}</span>
      </div>
      <div className="result-line result-place">
        <Trail location={hit.location} root={root} title={hit.title} />
        {hit.snippet?.place && <span className="badge clip">{formatPlace(hit.snippet.place)}</span>}
        {!!hit.copies?.length && <span className="badge">+{counted(hit.copies.length, 'copy', 'copies')}</span>}
        {hit.partial && (
          <span className="badge clip" data-tone="warning">
            {hit.missing?.length ? `Lacks: ${hit.missing.join(', ')}` : 'Partial match'}
          </span>
        )}
      </div>
      <Snippet hit={hit} />
    </div>
  );
});
