import { ArrowDownWideNarrow, CalendarDays, Library, type LucideIcon, Scale, Shapes } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { DocumentType } from '../../core/api/documents.ts';
import type { Facets, Ranking } from '../../core/api/search.ts';
import { focusBox, query, searchFor } from '../app/navigation.ts';
import { useCall } from '../connection/useCall.ts';
import { formatNumber } from '../ui/format.ts';
import { nameOf } from '../ui/locations.ts';
import { usePart, useStore } from '../ui/store.ts';
import { TYPES } from '../ui/TypeIcon.tsx';
import { Menu, MenuButton } from '../widgets/Menu.tsx';
import { findFilter, setFilter } from './query.ts';
import { feed, ranking } from './session.ts';

interface Facet {
  id: keyof Facets;
  label: string;
  icon: LucideIcon;
  /** The filters that it stands for in a query. */
  names: string[];
  nameValue(label: string): string;
}

const FACETS: Facet[] = [
  { id: 'source', label: 'Source', icon: Library, names: ['source'], nameValue: nameOf },
  {
    id: 'type',
    label: 'Type',
    icon: Shapes,
    names: ['type'],
    nameValue: (type) => TYPES[type as DocumentType]?.label ?? type,
  },
  {
    id: 'date',
    label: 'Date',
    icon: CalendarDays,
    names: ['modified', 'after', 'before'],
    nameValue: (label) => label,
  },
];

const SORTS: Record<string, string> = {
  'sort:date-desc': 'Newest first',
  'sort:date-asc': 'Oldest first',
  'sort:name-asc': 'Name, A to Z',
  'sort:name-desc': 'Name, Z to A',
  'sort:size-desc': 'Largest first',
  'sort:size-asc': 'Smallest first',
};

const RANKING_NAMES: Record<Ranking, [label: string, note: string]> = {
  best: ['Best', 'Titles, closeness, links, your habits'],
  bm25: ['BM25', 'The words alone'],
  tfidf: ['TF-IDF', 'Rare words, times link rank'],
  frequency: ['Frequency', 'Share of the text that matches'],
};

function useFilter(names: string[]): [current: string | undefined, set: (filter?: string) => void] {
  return [
    usePart(query, (text) => findFilter(text, names)),
    (filter) => searchFor(setFilter(query.get(), names, filter)),
  ];
}

function valueIn(filter: string): string {
  return filter.slice(filter.indexOf(':') + 1).replaceAll('"', '');
}

/** Counts without the facet's own filter, so that its other values are on offer too. */
function FacetValues({ facet }: { facet: Facet }): ReactNode {
  const [current, set] = useFilter(facet.names);
  const results = usePart(feed.state, (now) => now.results);
  const unfiltered = setFilter(results?.request.query ?? '', facet.names);
  const wider = useCall('search', { ...results?.request, query: unfiltered, limit: 1 }).value?.facets?.[facet.id];
  const values = wider?.length ? wider : (results?.summary.facets?.[facet.id] ?? []);
  return (
    <Menu
      label={facet.label}
      choices={[
        { label: `Any ${facet.id}`, checked: !current, run: () => set() },
        ...values.map(({ label, count, filter }) => ({
          id: filter,
          label: facet.nameValue(label),
          note: formatNumber(count),
          checked: filter === current,
          run: () => set(filter),
        })),
      ]}
    />
  );
}

function FacetButton({ facet }: { facet: Facet }): ReactNode {
  const [current] = useFilter(facet.names);
  const label = usePart(
    feed.state,
    (now) => now.results?.summary.facets?.[facet.id].find(({ filter }) => filter === current)?.label,
  );
  return (
    <MenuButton
      look="quiet"
      label={facet.label}
      icon={facet.icon}
      value={current && facet.nameValue(label ?? valueIn(current))}
    >
      <FacetValues facet={facet} />
    </MenuButton>
  );
}

function SortButton(): ReactNode {
  const [sort, set] = useFilter(['sort']);
  const others = Object.entries(SORTS).map(([filter, label]) => ({
    label,
    checked: filter === sort,
    run: () => set(filter),
  }));
  return (
    <MenuButton look="quiet" label="Sort" icon={ArrowDownWideNarrow} value={sort && (SORTS[sort] ?? valueIn(sort))}>
      <Menu label="Sort" choices={[{ label: 'Most relevant first', checked: !sort, run: () => set() }, ...others]} />
    </MenuButton>
  );
}

function RankingButton(): ReactNode {
  const rank = useStore(ranking);
  const choices = Object.entries(RANKING_NAMES).map(([id, [label, note]]) => ({
    label,
    note,
    checked: id === rank,
    run(): void {
      ranking.set(id as Ranking);
      focusBox();
    },
  }));
  return (
    <MenuButton look="quiet" label="Ranking" icon={Scale} value={rank === 'best' ? undefined : RANKING_NAMES[rank][0]}>
      <Menu label="Ranking" choices={choices} />
    </MenuButton>
  );
}

export const Filters = memo(function Filters(): ReactNode {
  return (
    <>
      {FACETS.map((facet) => (
        <FacetButton key={facet.id} facet={facet} />
      ))}
      <span className="spacer" />
      <SortButton />
      <RankingButton />
    </>
  );
});
