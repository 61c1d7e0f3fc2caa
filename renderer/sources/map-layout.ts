import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { LinkMap } from '../../core/api/sources.ts';

interface Dot {
  x: number;
  y: number;
  radius: number;
}

const SMALLEST = 2.5;
const LARGEST = 20;
const LINKS_A_PAGE = 2;
const TICKS = 160;

/**
 * A site's menus link nearly every page to the same few, which would draw as a ball.
 * So each page keeps its links with the neighbours that have the fewest: those tell where it belongs.
 */
function tellingLinks({ pages, links }: LinkMap): LinkMap['links'] {
  const neighbours = pages.map(() => new Set<number>());
  for (const [from, to] of links) {
    if (from === to) continue;
    neighbours[from].add(to);
    neighbours[to].add(from);
  }
  const kept = new Map<string, [number, number]>();
  neighbours.forEach((others, page) => {
    const stronger = [...others].filter((other) => pages[other].rank >= pages[page].rank);
    for (const other of stronger.sort((a, b) => neighbours[a].size - neighbours[b].size).slice(0, LINKS_A_PAGE)) {
      kept.set([page, other].sort().join(), [page, other]);
    }
  });
  return [...kept.values()];
}

/** Places the pages, with areas that follow their ranks. The same map always comes out the same. */
export function layOut(map: LinkMap): { dots: Dot[]; links: LinkMap['links']; viewBox: string } {
  const highest = Math.max(...map.pages.map(({ rank }) => rank)) || 1;
  // d3 gives a starting place to each node whose position is not a number.
  const dots = map.pages.map(({ rank }) => ({
    x: Number.NaN,
    y: Number.NaN,
    radius: Math.max(SMALLEST, LARGEST * Math.sqrt(rank / highest)),
  }));
  const links = tellingLinks(map);
  forceSimulation(dots)
    .force('links', forceLink(links.map(([source, target]) => ({ source, target }))).distance(36))
    .force('apart', forceManyBody().strength(-70))
    .force(
      'overlap',
      forceCollide<Dot>(({ radius }) => radius + 3),
    )
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.16))
    .stop()
    .tick(TICKS);

  const [left, width] = extent(
    dots.map(({ x }) => x),
    560,
  );
  const [top, height] = extent(
    dots.map(({ y }) => y),
    280,
  );
  return { dots, links, viewBox: `${left} ${top} ${width} ${height}` };
}

function extent(values: number[], least: number): [start: number, length: number] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const length = Math.max(least, high - low + 3 * LARGEST);
  return [(low + high - length) / 2, length];
}
