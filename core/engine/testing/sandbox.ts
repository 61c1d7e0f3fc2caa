import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { withSlashes } from '../../folders/globs.ts';
import { tree, writeTree } from '../../folders/testing/tree.ts';
import { openEngine } from '../engine.ts';

export const extractor = fileURLToPath(new URL('extractor.js', import.meta.url));

export function eventually(look) {
  return expect.poll(look, { timeout: 40_000, interval: 25 });
}

export function filesBelow(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** A folder of documents and a data folder, both empty unless `files` says otherwise. */
export function sandbox(files = {}) {
  const top = tree({ 'docs/': '', reads: '' });
  const root = writeTree(join(top, 'docs'), files);
  const data = join(top, 'data');
  const named = (location) => withSlashes(relative(root, location));
  process.env.READS = join(top, 'reads');
  let reported = 0;

  return {
    top,
    root,
    data,
    path: (name) => join(root, name),
    write: (more) => writeTree(root, more),
    /** The files that the test's extractor has opened since the last call. */
    reads() {
      // Emptying the file would lose a line that a worker is just adding.
      const paths = readFileSync(join(top, 'reads'), 'utf8').split('\n').slice(reported, -1);
      reported += paths.length;
      return paths.map(named);
    },
    async open(role = 'command', tuning = {}) {
      const notices = [];
      const onNotice = (notice) => notices.push(notice);
      const engine = await openEngine({
        data: this.data,
        role,
        onNotice,
        tuning: { workers: 1, reserveBytes: 0, ...tuning },
      });
      onTestFinished(() => engine.close());
      const { api } = engine;
      const settle = async (work) => {
        const result = await work;
        await api.settled({});
        return result;
      };
      return {
        ...engine,
        notices,
        add: (target = root, options = undefined, as = undefined) => settle(api.addSource({ target, options, as })),
        edit: (edit) => settle(api.editSource({ source: 1, ...edit })),
        update: (request = {}) => settle(api.update(request)),
        source: async (index = 0) => (await api.status()).sources[index],
        why: (name) => api.why({ location: join(root, name) }),
        async find(query) {
          const { hits } = await api.search({
            query,
            limit: 10_000,
            bare: true,
            match: 'all',
            rank: 'bm25',
            literal: true,
          });
          return hits.map(({ location }) => named(location)).sort();
        },
      };
    },
  };
}
