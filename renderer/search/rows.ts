// The geometry of a virtual list whose rows are all one height. Its cost does not grow with the count, which
// changes with every key.

/** Browsers cut off elements that are a few times taller. A longer list scrolls faster than its scroll bar. */
const MAX_HEIGHT = 8_000_000;
const SPARE_ROWS = 1;

interface Viewport {
  count: number;
  rowHeight: number;
  /** Of the part that can be seen. */
  height: number;
  scrollTop: number;
}

export function contentHeight({ count, rowHeight }: Viewport): number {
  return Math.min(count * rowHeight, MAX_HEIGHT);
}

/** How many pixels of rows pass for each pixel scrolled. */
function gearing(view: Viewport): number {
  const full = view.count * view.rowHeight;
  return full > MAX_HEIGHT ? (full - view.height) / (MAX_HEIGHT - view.height) : 1;
}

/** How many rows are drawn at the top of a long list. */
export function rowsFilling(height: number, rowHeight: number): number {
  return Math.floor(height / rowHeight) + 1 + SPARE_ROWS;
}

/** The rows to draw, and where in the content the first of them starts. */
export function rowsInView(view: Viewport): { first: number; last: number; top: number } {
  const scrollTop = Math.max(0, Math.min(view.scrollTop, contentHeight(view) - view.height));
  const passed = scrollTop * gearing(view);
  const first = Math.max(0, Math.floor(passed / view.rowHeight) - SPARE_ROWS);
  const last = Math.min(view.count - 1, Math.floor((passed + view.height) / view.rowHeight) + SPARE_ROWS);
  return { first, last, top: scrollTop + first * view.rowHeight - passed };
}

/** The nearest scroll position that shows all of a row. */
export function scrollTopShowing(row: number, view: Viewport): number {
  const atTop = Math.floor((row * view.rowHeight) / gearing(view));
  const atBottom = Math.ceil(((row + 1) * view.rowHeight - view.height) / gearing(view));
  return Math.min(atTop, Math.max(view.scrollTop, atBottom));
}
