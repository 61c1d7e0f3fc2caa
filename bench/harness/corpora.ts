// Makes the corpora from Debian packages. A corpus that is already there is used as it is.
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import envPaths from 'env-paths';
import { filesUnder } from './files.ts';
import { need } from './processes.ts';

export type CorpusName = keyof typeof RECIPES;

const SHORTEST_PASSAGE = 60;
const HOME_PACKAGES = [
  'debian-handbook',
  'postgresql-doc-15',
  'python3.11-doc',
  'r-doc-pdf',
  'texlive-latex-recommended-doc',
];
const SITE_HOSTS = [
  { host: 'handbook', from: 'debian-handbook', pages: 'debian-handbook/html' },
  { host: 'java', from: 'openjdk-17-doc', pages: 'openjdk-17-jre-headless/api' },
  { host: 'linux', from: 'linux-doc-6.1', pages: 'linux-doc-6.1/html' },
  { host: 'postgres', from: 'postgresql-doc-15', pages: 'postgresql-doc-15/html' },
  { host: 'python', from: 'python3.11-doc', pages: 'python3.11/html' },
  { host: 'rust', from: 'rust-doc', pages: 'rust-doc/html' },
];

const RECIPES = {
  /** A mixed personal folder: web pages in many languages, text, PDFs and pictures. */
  home(cache: string, target: string): void {
    for (const name of HOME_PACKAGES) mirror(join(debianPackage(cache, name), 'usr/share'), join(target, name));
  },
  /** Linked pages, a folder a host. */
  site(cache: string, target: string): void {
    for (const { host, from, pages } of SITE_HOSTS) {
      mirror(join(debianPackage(cache, from), 'usr/share/doc', pages), join(target, host));
    }
  },
  /** The Linux source tree, without the ignore files that only Dowser would obey. */
  code(cache: string, target: string): void {
    const archive = join(debianPackage(cache, 'linux-source-6.1'), 'usr/src/linux-source-6.1.tar.xz');
    execFileSync('tar', ['xf', archive, '--strip-components=1', '--exclude=.gitignore'], { cwd: target });
  },
  /** passages.jsonl: the distinct paragraphs of a dictionary, two manuals and the kernel's comments. */
  passages(cache: string, target: string): void {
    const paragraphs = new Set<string>();
    for (const text of prose(cache)) {
      for (const paragraph of text.split(/\n\s*\n/)) paragraphs.add(paragraph.replace(/\s+/g, ' ').trim());
    }
    const records = [...paragraphs]
      .filter((text) => text.length >= SHORTEST_PASSAGE)
      .map((text, at) => `${JSON.stringify({ _id: String(at + 1), title: '', text })}\n`);
    writeFileSync(join(target, 'passages.jsonl'), records.join(''));
  },
};

/** The folder that keeps the corpora between runs. */
export function corpusCache(): string {
  const folder = resolve(process.env.DOWSER_BENCH ?? envPaths('dowser-bench', { suffix: '' }).cache);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function corpusFolder(cache: string, name: CorpusName): string {
  return madeOnce(join(cache, name), (target) => RECIPES[name](cache, target));
}

/** Fills a folder under another name first, so that an interrupted run leaves nothing that looks finished. */
function madeOnce(folder: string, fill: (target: string) => void): string {
  if (existsSync(folder)) return folder;
  console.error(`Making ${folder}`);
  const unfinished = `${folder}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  fill(unfinished);
  renameSync(unfinished, folder);
  return folder;
}

function debianPackage(cache: string, name: string): string {
  return madeOnce(join(cache, 'packages', name), (cwd) => {
    need('apt-get', 'apt');
    execFileSync('apt-get', ['download', name], { cwd, stdio: 'pipe' });
    const [archive] = readdirSync(cwd);
    execFileSync('dpkg-deb', ['--extract', archive, '.'], { cwd });
    rmSync(join(cwd, archive));
  });
}

/** Leaves out links and gzip files, which the peers do not treat alike. */
function mirror(from: string, to: string): void {
  for (const file of filesUnder(from).filter((path) => !path.endsWith('.gz'))) {
    const link = join(to, relative(from, file));
    mkdirSync(dirname(link), { recursive: true });
    linkSync(file, link);
  }
}

function* prose(cache: string): Iterable<string> {
  yield gunzipSync(readFileSync(join(debianPackage(cache, 'dict-gcide'), 'usr/share/dictd/gcide.dict.dz'))).toString();
  for (const file of ['linux-doc-6.1', 'python3.11-doc'].flatMap((name) => filesUnder(debianPackage(cache, name)))) {
    if (file.endsWith('.rst.txt')) yield readFileSync(file, 'utf8');
  }
  for (const file of filesUnder(corpusFolder(cache, 'code')).filter((path) => /\.[ch]$/.test(path))) {
    for (const [, comment] of readFileSync(file, 'utf8').matchAll(/\/\*(.*?)\*\//gs))
      yield comment.replaceAll('*', ' ');
  }
}
