import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Gate } from './gate.ts';
import { withSlashes } from './globs.ts';
import { isPlaceholder } from './placeholders.ts';
import { RULES } from './rules.ts';
import { tree } from './testing/tree.ts';
import { walk } from './walk.ts';

function scan(root, options = {}) {
  const found = [...walk(new Gate({ root, ...options }))];
  const name = ({ path }) => withSlashes(relative(root, path));
  const result = {
    files: found
      .filter((each) => each.kind === 'file')
      .map(name)
      .sort(),
    skipped: Object.fromEntries(found.filter((each) => each.rule).map((each) => [name(each), each.rule])),
    found,
  };
  // The watcher starts a walk at any path, and has to get the same answer.
  for (const each of found) expect([...walk(new Gate({ root, ...options }), each.path)][0]).toEqual(each);
  return result;
}

const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));

afterEach(() => vi.unstubAllEnvs());

describe('default rules', () => {
  test('leave out secrets and clutter, in any letter case', () => {
    const skipped = {
      id_rsa: RULES.keys,
      'Server.PEM': RULES.keys,
      'tls.key': RULES.keys,
      '.env': RULES.environment,
      'prod.env': RULES.environment,
      '.env.local': RULES.environment,
      'Vault.KDBX': RULES.passwords,
      'Chrome Passwords.csv': RULES.passwords,
      '.profile': RULES.hidden,
      '~$report.docx': RULES.system,
    };
    const root = tree({
      ...empty(...Object.keys(skipped), 'notes.txt', 'environment.md', 'vendor/invoice.txt'),
      ...empty('node_modules/a.js', '.config/a', 'py/pyvenv.cfg', 'backup/prefs.js', 'backup/places.sqlite', 'data/x'),
      'talk.key': 'x'.repeat(100_000),
    });
    expect(scan(root, { own: [join(root, 'data')] })).toMatchObject({
      files: ['environment.md', 'notes.txt', 'talk.key', 'vendor/invoice.txt'],
      skipped: {
        ...skipped,
        node_modules: RULES.dependencies,
        py: RULES.dependencies,
        '.config': RULES.hidden,
        backup: RULES.browser,
        data: RULES.own,
      },
    });
  });

  test('apply only below the root', () => {
    const root = tree(empty('.config/node_modules/app/a.txt', '.config/node_modules/app/.b'));
    expect(scan(join(root, '.config/node_modules/app')).files).toEqual(['a.txt']);
  });

  test("spare Maildir's dot-folders", () => {
    const root = tree(empty('cur/1', 'new/', '.Sent/cur/2', '.Sent/new/', '.notmuch/db'));
    expect(scan(root).files).toEqual(['.Sent/cur/2', 'cur/1']);
  });
});

describe('git', () => {
  const repository = {
    ...empty('a.log', 'keep.log', 'build/out.js', 'src/b.log', 'src/gen.c', 'src/main.c', 'local.txt', '.../x'),
    '.git/info/exclude': 'local.txt',
    '.gitignore': '\ufeff*.log\r\n!keep.log\r\nbuild/\r\n',
    'src/.gitignore': '/gen.c',
  };

  test('what a repository ignores is left out', () => {
    expect(scan(tree(repository)).files).toEqual(['keep.log', 'src/main.c']);
  });

  test('rules reach a source inside a repository, unless they cover the source', () => {
    const root = tree(repository);
    expect(scan(join(root, 'src')).files).toEqual(['main.c']);
    expect(scan(join(root, 'build')).files).toEqual(['out.js']);
  });

  test('an ignore file outside a repository means nothing', () => {
    expect(scan(tree({ '.gitignore': '*', 'a.txt': '' })).files).toEqual(['a.txt']);
  });

  test('a repository at the home folder is disregarded', () => {
    const home = tree({ '.git/': '', '.gitignore': '*', 'Documents/a.txt': '' });
    expect(scan(home).files).toEqual([]);
    vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
    expect(scan(home).files).toEqual(['Documents/a.txt']);
  });
});

describe("the user's globs", () => {
  test.each(['drafts', 'drafts/', 'Drafts/**', './drafts', '**/drafts/*', 'ROOT/drafts'])('%s excludes', (glob) => {
    const root = tree(empty('a.txt', 'drafts/b.txt', 'drafts/deep/c.txt'));
    expect(scan(root, { exclude: [glob.replace('ROOT', root)] }).files).toEqual(['a.txt']);
  });

  test.each(['.notes', '.notes/', '.notes/**'])('%s lifts the rule on a folder, and not on the keys in it', (glob) => {
    const root = tree(empty('.notes/a.txt', '.notes/deep/b.txt', '.notes/id_rsa', '.other/c.txt'));
    expect(scan(root, { include: [glob] }).files).toEqual(['.notes/a.txt', '.notes/deep/b.txt']);
  });

  test('reach into a folder that stays left out', () => {
    const root = tree(empty('.config/app/notes/a.txt', '.config/app/token', '.config/b'));
    expect(scan(root, { include: ['.config/app/notes'] }).files).toEqual(['.config/app/notes/a.txt']);
  });

  test("lift git's rules, but neither an exclusion nor Dowser's own data", () => {
    const root = tree({ ...empty('.git/', 'build/a.txt', 'build/b.txt', 'data/c'), '.gitignore': 'build' });
    const options = { include: ['build', 'b.txt', 'data'], exclude: ['b.txt'], own: [join(root, 'data')] };
    expect(scan(root, options).files).toEqual(['build/a.txt']);
  });
});

test('members of an archive go through the same rules', () => {
  const root = tree();
  const gate = new Gate({ root, exclude: ['*.tmp', '/old.zip/private'], include: ['.bashrc'] });
  const rule = (member) => gate.ruleForMember(join(root, 'old.zip'), member);
  for (const member of ['./a.txt', '../b.txt', 'home/.bashrc', 'Mail/.Sent/cur/1'])
    expect(rule(member)).toBeUndefined();
  expect(['home\\.ssh\\config', 'app/.env', 'x/node_modules/y.js', 'a.tmp', 'private/a'].map(rule)).toEqual([
    RULES.keys,
    RULES.environment,
    RULES.dependencies,
    'Your rule *.tmp',
    'Your rule /old.zip/private',
  ]);
});

test.runIf(process.platform === 'linux')('pipes, link loops and names that are not UTF-8 do not stop a walk', () => {
  const root = tree(empty('a/b.txt'));
  execFileSync('mkfifo', [join(root, 'pipe.txt')]);
  symlinkSync(root, join(root, 'a/loop'));
  writeFileSync(Buffer.concat([Buffer.from(`${root}/caf`), Buffer.of(0xe9)]), '');
  const { files, skipped, found } = scan(root);
  expect({ files, skipped }).toEqual({ files: ['a/b.txt'], skipped: { 'pipe.txt': RULES.special } });
  expect(found.filter(({ kind }) => kind === 'link' || kind === 'unknown')).toMatchObject([
    { error: 'EILSEQ' },
    { path: join(root, 'a/loop') },
  ]);
  expect([...walk(new Gate({ root }), join(root, 'a/loop/a/b.txt'))]).toEqual([]);
});

test.each([
  ['darwin', '/Users/a/Documents/x.txt', 10, 0, true],
  ['darwin', '/Users/a/Documents/x.txt', 0, 0, false],
  ['win32', 'C:\\Users\\a\\x.txt', 300, 0, false],
  ['win32', 'C:\\Users\\a\\x.txt', 9000, 0, true],
  ['win32', 'C:\\Users\\a\\OneDrive - Work\\x.txt', 300, 0, true],
  ['linux', '/mnt/share/x.txt', 9000, 0, false],
  ['linux', '/home/a/Dropbox/x.txt', 9000, 24, false],
])('on %s, %s of %i bytes in %i blocks: placeholder is %s', (platform, path, size, blocks, expected) => {
  expect(isPlaceholder(path, { size, blocks }, platform)).toBe(expected);
});
