import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseRobots, parseRobotsHeaders } from './robots.ts';

const CASES = '../shared/sets/robots/cases.json';

test('the 157 outside cases', (context) => {
  context.skip(!existsSync(CASES), `${CASES} is absent`);
  const cases = JSON.parse(readFileSync(CASES, 'utf8'));
  expect(cases).toHaveLength(157);
  expect(cases.filter(({ robots, agent, url, allowed }) => parseRobots(robots, agent).allows(url) !== allowed)).toEqual(
    [],
  );
});

test.each([
  ['Disallow: /a\nAllow: /a/b', '/a/b', true],
  ['Allow: /a\nDisallow: /a', '/a', true],
  ['Disallow: /*.pdf$', '/x.pdf', false],
  ['Disallow: /*.pdf$', '/x.pdf?page=2', true],
  ['Disallow: /café', '/caf%c3%a9', false],
  ['Disallow: /a%2Fb', '/a/b', true],
  ['Disallow:', '/', true],
  ['Disallow: /\nUser-agent: Dowser/2.0\nDisallow: /other', '/a', true],
  [`Disallow: /${'*a'.repeat(200)}b`, `/${'a'.repeat(2000)}`, true],
])('case %#', (rules, path, allowed) => {
  expect(parseRobots(`User-agent: *\n${rules}`, 'Dowser').allows(`http://example.org${path}`)).toBe(allowed);
});

test('a header that only limits previews forbids nothing', () => {
  const headers = ['max-snippet:0, max-image-preview:none'];
  expect(parseRobotsHeaders(headers, 'Dowser')).toEqual({ noindex: false, nofollow: false });
});
