// The JSON of a batch: one element a line, and two lines even for an empty object or array.

/** A value that is laid out already, as a string or in pieces. */
type Laid = string | Iterable<string>;

const INDENT = '  ';

function* block(brackets: '{}' | '[]', depth: number, elements: Iterable<[label: string, Laid]>): Iterable<string> {
  const indent = INDENT.repeat(depth + 1);
  let separator = '\n';
  yield brackets[0];
  for (const [label, value] of elements) {
    if (typeof value === 'string') yield separator + indent + label + value;
    else {
      yield separator + indent + label;
      yield* value;
    }
    separator = ',\n';
  }
  yield `\n${INDENT.repeat(depth)}${brackets[1]}`;
}

function* mapped<From, To>(items: Iterable<From>, change: (item: From) => To): Iterable<To> {
  for (const item of items) yield change(item);
}

export function object<Item>(
  depth: number,
  items: Iterable<Item>,
  entry: (item: Item) => [key: string, value: Laid],
): Iterable<string> {
  return block(
    '{}',
    depth,
    mapped(mapped(items, entry), ([key, value]) => [`${JSON.stringify(key)}: `, value]),
  );
}

export function array<Item>(depth: number, items: Iterable<Item>, element: (item: Item) => Laid): Iterable<string> {
  return block(
    '[]',
    depth,
    mapped(items, (item) => ['', element(item)]),
  );
}
