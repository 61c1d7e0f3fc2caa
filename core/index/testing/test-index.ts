import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Searcher } from '../../search/searcher.ts';
import { SegmentBuilder } from '../builder.ts';
import { IndexReader } from '../reader.ts';
import { IndexWriter } from '../writer.ts';

const builder = new SegmentBuilder();
/** As in a worker, each segment finds it as the last one left it. */
const room = new SharedArrayBuffer(4 << 20);

/** A document from its text, or from the fields that matter to a test. */
export function documentOf(location, fields) {
  const given = typeof fields === 'string' ? { text: fields } : fields;
  return { location, name: '', type: 'text', modified: 0, size: 0, text: '', ...given };
}

/** A real store in a temporary folder, with one document an item. */
export class TestIndex {
  folder = mkdtempSync(join(tmpdir(), 'dowser-index-'));

  constructor() {
    this.open();
  }

  open() {
    this.writer = IndexWriter.open(this.folder);
    this.reader = IndexReader.open(this.folder);
    this.searcher = new Searcher(this.reader);
  }

  /** Builds and stages one segment, and gives the changes that would commit it. */
  stage(documents, source = 1) {
    const put = documents.map((document) => {
      const id = this.writer.newItemId();
      builder.add(document, { item: id, source });
      return { location: document.location, id, source, stamp: 'stamp' };
    });
    return { segments: [this.writer.stage(builder.finish(room))], put };
  }

  /** The same for one item that holds all the documents. */
  stageItem(location, documents) {
    const id = this.writer.newItemId();
    for (const document of documents) builder.add(document, { item: id, source: 1 });
    return { segments: [this.writer.stage(builder.finish(room))], put: [{ location, id, source: 1, stamp: 'stamp' }] };
  }

  /** Takes documents, or an object of locations and what `documentOf` takes. */
  add(documents, source = 1) {
    const list = Array.isArray(documents)
      ? documents
      : Object.entries(documents).map(([at, fields]) => documentOf(at, fields));
    this.writer.commit(this.stage(list, source));
    return this;
  }

  remove(...locations) {
    this.writer.commit({ remove: locations });
  }

  /** Reads the segments' documents again, and gives the step that commits the merge. */
  startMerge(ids = this.reader.snapshot().parts.map((part) => part.state.id)) {
    for (const { document, item, source } of this.reader.snapshot().stored({ segments: ids }))
      builder.add(document, { item, source });
    const staged = builder.documents > 0 ? [this.writer.stage(builder.finish(room))] : [];
    return () => this.writer.commitMerge(ids, staged);
  }

  search(query, options = {}, context = {}) {
    return this.searcher.search({ query, ...options }, context);
  }

  /** The locations of the hits, best first. */
  ranked(query, options = {}, context = {}) {
    return this.search(query, options, context).hits.map((hit) => hit.location);
  }

  /** The locations of all full matches of the query as typed, sorted. */
  found(query, options = {}, context = {}) {
    return this.ranked(
      query,
      { match: 'all', rank: 'bm25', literal: true, limit: 1e6, bare: true, ...options },
      context,
    ).sort();
  }

  async close() {
    await this.reader.close();
    await this.writer.close();
  }

  async reopen() {
    await this.close();
    this.open();
  }

  async destroy() {
    await this.close();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** An index that goes when the test ends. */
export function indexOf(documents?) {
  const index = new TestIndex();
  onTestFinished(() => index.destroy());
  return documents ? index.add(documents) : index;
}

/** A text with its marks in brackets. */
export function bracketed({ text, marks }) {
  return marks.reduceRight(
    (rest, [start, end]) => `${rest.slice(0, start)}[${rest.slice(start, end)}]${rest.slice(end)}`,
    text,
  );
}
