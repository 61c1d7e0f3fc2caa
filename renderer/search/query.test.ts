import { expect, test } from 'vitest';
import { completeName, completeValue, withoutUnfinishedFilter } from './completion.ts';
import { changedWords, setFilter } from './query.ts';

const sources = [{ location: '/home/me/My papers' }, { location: 'https://docs.example.org/guide/' }];

test.each([
  ['budg', 'type:pdf', 'type:pdf budg'],
  ['budget ', 'type:pdf', 'type:pdf budget '],
  ['TYPE:web "a  type:b" c', 'type:pdf', 'type:pdf "a  type:b" c'],
  ['a -type:web', 'type:pdf', 'type:pdf a -type:web'],
  ['type:web', 'type:pdf', 'type:pdf '],
  ['type:web a', undefined, 'a'],
  ['type:web ', undefined, ''],
])('a menu turns %j with %j into %j', (query, filter, expected) => {
  expect(setFilter(query, ['type'], filter)).toBe(expected);
});

test('names complete from two letters, outside quotes', () => {
  expect(completeName('tax -mo').query).toBe('tax -modified:');
  for (const query of ['t', 'ty ', '"a ty', 'typed']) expect(completeName(query)).toBeUndefined();
});

test('values complete until they are whole', () => {
  const queries = (query) => completeValue(query, sources).map((completion) => completion.query);
  expect(queries('a Type:P')).toEqual(['a type:pdf ', 'a type:presentation ']);
  expect(queries('source:my')).toEqual(['source:"/home/me/My papers" ']);
  expect(queries('site:')).toEqual(['site:docs.example.org ']);
  expect(queries('sort:date')).toEqual([]);
});

test.each([
  ['tax type:p', 'tax '],
  ['tax -title:', 'tax '],
  ['tax type:pdf', 'tax type:pdf'],
  ['tax type:nonsense', 'tax type:nonsense'],
  ['note:', 'note:'],
])('while %j is being typed, %j is searched for', (query, expected) => {
  expect(withoutUnfinishedFilter(query, sources)).toBe(expected);
});

test.each([
  ['aquifre ', 'aquifer ', 'aquifer'],
  ['type:pdf Deep aquifre pupm', 'type:pdf deep aquifer pump', 'aquifer pump'],
  ['pump pupm', 'pump pump', 'pump pump'],
])('correcting %j to %j names %j', (typed, corrected, named) => {
  expect(changedWords(typed, corrected)).toBe(named);
});
