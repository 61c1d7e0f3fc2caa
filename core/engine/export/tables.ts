// The exports of the whole index, each as the objects that become its lines.
import { allLinks } from '../../crawl/reports.ts';
import { asBuffer } from '../../extract/source.ts';
import type { Snapshot } from '../../index/reader.ts';
import { invertedIndex, wordCounts } from '../../search/inverted.ts';
import { toJson } from './json.ts';

/** Records that `add --records` reads back, under the same locations. */
function* documents(snapshot: Snapshot): Iterable<object> {
  for (const { document } of snapshot.stored()) {
    const { id, location, title, name, text, type, author, modified } = document;
    yield {
      _id: id ?? location,
      url: location,
      title: title ?? name,
      type,
      author,
      date: modified ? new Date(modified).toISOString() : undefined,
      text: typeof text === 'string' ? text : asBuffer(text).toString(),
    };
  }
}

function* index(snapshot: Snapshot): Iterable<object> {
  for (const { word, postings } of invertedIndex(snapshot)) {
    for (const { location, positions } of postings) yield { word, location, positions };
  }
}

const TABLES = { documents, words: wordCounts, index, links: allLinks };

export function* tableLines(snapshot: Snapshot, what: keyof typeof TABLES): Iterable<string> {
  for (const row of TABLES[what](snapshot)) yield `${toJson(row)}\n`;
}
