import { expect, it } from 'vitest';
import { targetOf } from './target.ts';

it.for([
  'example.org',
  'example.com/docs',
  'docs.rs/serde',
  'www.example.pl',
  'localhost:3000',
  'wiki:8080/a',
  '10.0.0.7',
])('takes %s for a site', async (typed) => expect(await targetOf(typed)).toBe(typed));

it.for(['notes.md', 'main.py', 'old.zip', 'report.pdf', 'photos', 'work/a.com', './example.org', '~/example.org', ''])(
  'takes "%s" for a missing path',
  (typed) => expect(targetOf(typed)).rejects.toThrow('There is no file or folder'),
);
