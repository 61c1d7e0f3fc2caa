import { FolderInput } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { desktop } from '../connection/connection.ts';
import { addPaths } from '../sources/add.ts';
import { Empty } from '../ui/Empty.tsx';
import { attempt } from '../ui/toast.ts';

/** A result that is dragged out and let go over the window must not become a source. */
let draggingOut = false;

export function dragOut(location: string): Promise<void> | undefined {
  draggingOut = true;
  // No pointer moves reach the page during a drag, so the first one with no button down follows its end.
  addEventListener('pointermove', function onMove(event) {
    draggingOut = event.buttons !== 0;
    if (!draggingOut) removeEventListener('pointermove', onMove);
  });
  return desktop?.startDrag(location);
}

/** Lets folders and files be dropped anywhere on the window. */
export function DropTarget(): ReactNode {
  const [over, setOver] = useState(false);

  useEffect(() => {
    const shell = desktop;
    if (!shell) return;
    const listening = new AbortController();
    const onDrag = attempt((event: DragEvent) => {
      if (draggingOut || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop') return addPaths([...event.dataTransfer.files].map((file) => shell.pathOf(file)));
    });
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, listening);
    // A drag that is called off may end without a word, and the pointer moves only once it has.
    addEventListener('pointermove', () => setOver(false), listening);
    return () => listening.abort();
  }, []);

  return (
    over && (
      <div className="drop-target">
        <Empty icon={FolderInput} title="Drop to make it searchable" />
      </div>
    )
  );
}
