import type { ReactNode } from 'react';
import { isWebLocation } from '../../core/api/locations.ts';
import { readable, trailOf } from './locations.ts';

interface Props {
  location: string;
  /** The location of its source. */
  root?: string;
  /** The source is named nearby, so a path starts below it. */
  below?: boolean;
  /** Shown beside the trail, which then leaves it out. */
  title?: string;
}

/** Where a document is. A long trail gives up its middle, since the two ends say the most. */
export function Trail({ location, root, below, title }: Props): ReactNode {
  const names = trailOf(location, root);
  if (below && names.length > 1 && !isWebLocation(location)) names.shift();
  if (names.length > 1 && names.at(-1) === title) names.pop();
  const last = names.pop();
  // The left-to-right mark keeps neighbouring names in right-to-left scripts in the trail's order.
  const separator = isWebLocation(location) ? '\u200e/' : '\u200e › ';
  return (
    <span className="trail" title={readable(location)}>
      {names.length > 0 && <span className="trail-head">{names.join(separator)}</span>}
      <span className="trail-tail">
        {names.length > 0 && separator}
        <bdi>{last}</bdi>
      </span>
    </span>
  );
}
