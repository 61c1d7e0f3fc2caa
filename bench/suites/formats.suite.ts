// Each format's reader on the project's own samples, and on the outside ones when they are beside the project.
import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { extract } from '../../core/extract/extract.ts';
import { extensionOf, readsContent } from '../../core/extract/formats.ts';
import type { Bench } from '../harness/bench.ts';
import { filesUnder } from '../harness/files.ts';
import { milliseconds } from '../harness/server.ts';
import { sum } from '../harness/statistics.ts';
import type { Row } from '../harness/suite.ts';
import { figure } from '../harness/table.ts';

const ROOT = join(import.meta.dirname, '../..');
const SAMPLES = [
  join(ROOT, 'core/extract/fixtures'),
  join(process.env.DOWSER_SHARED ?? join(ROOT, '../shared'), 'sets/formats'),
];
const FORMATS = 'pdf docx xlsx pptx doc xls ppt odt ods odp rtf epub eml mbox msg zip html txt'.split(' ');
const FROM_HOME = 20;

async function read(path: string): Promise<void> {
  for await (const _ of extract({ name: basename(path), path }, {}));
}

export default async function* formatsSuite(bench: Bench): AsyncIterable<Row> {
  const samples = SAMPLES.filter((folder) => existsSync(folder)).flatMap(filesUnder);
  const home = filesUnder(bench.corpus('home'));
  for (const format of FORMATS) {
    const has = (file: string): boolean => extensionOf(file) === format && readsContent(file);
    const many = home.filter(has);
    const files = [...samples.filter(has), ...many.filter((_, at) => at % Math.ceil(many.length / FROM_HOME) === 0)];
    if (files.length === 0) continue;
    const first = await milliseconds(() => read(files[0]));
    const times = [];
    for (const file of files) times.push(await milliseconds(() => read(file)));
    const megabytes = sum(files.map((file) => statSync(file).size)) / 1e6;
    yield {
      work: `Reading ${format}, slowest of ${files.length}`,
      unit: 'ms',
      dowser: Math.max(...times),
      aim: { atMost: 1000 },
      note: `${figure(megabytes / (sum(times) / 1000))} MB/s in all; the first, with loading the reader, ${figure(first)} ms`,
    };
  }
}
