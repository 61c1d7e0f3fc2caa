import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../ui/Empty.tsx';

/** Stands in for what the engine would give. The window's notice has the reason and the remedy. */
export function Waiting(): ReactNode {
  return <Empty icon={Hourglass} title="Waiting for the search engine" />;
}
