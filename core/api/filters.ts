import { DOCUMENT_TYPES } from './documents.ts';
import { SORT_KEYS } from './search.ts';

export interface FilterHelp {
  name: string;
  aliases?: string[];
  description: string;
  example: string;
  /** Values to offer while the user types. */
  values?: readonly string[];
}

const RECENT = ['today', 'yesterday', '7d', '30d', '1y'];

/** The query language's `name:value` operators, for the parser, completion and help. */
export const FILTERS = [
  { name: 'title', description: 'Words in the title', example: 'title:budget' },
  { name: 'name', description: 'Any part of the file name', example: 'name:2026' },
  { name: 'ext', aliases: ['filetype'], description: 'File extension', example: 'ext:pdf,docx' },
  { name: 'type', description: 'Kind of document', example: 'type:mail', values: DOCUMENT_TYPES },
  { name: 'path', aliases: ['dir'], description: 'Any part of the path', example: 'path:taxes/2026' },
  { name: 'site', description: 'A site and its subdomains', example: 'site:example.org' },
  { name: 'url', description: 'Any part of the address', example: 'url:/docs/' },
  { name: 'author', description: 'Author or sender', example: 'author:shakespeare' },
  { name: 'size', description: 'File size', example: 'size:>1mb', values: ['>1mb', '>100mb', '<10kb'] },
  { name: 'after', description: 'Changed on or after', example: 'after:2026-03', values: RECENT },
  { name: 'before', description: 'Changed before', example: 'before:2025', values: RECENT },
  { name: 'modified', description: 'Changed within', example: 'modified:2026-01..2026-06', values: RECENT },
  { name: 'source', description: 'One of your sources', example: 'source:Documents' },
  { name: 'similar', description: 'Like the document at this location', example: 'similar:"/notes/plan.md"' },
  {
    name: 'sort',
    description: 'Order of the results',
    example: 'sort:date',
    values: [...SORT_KEYS, 'date-asc', 'name-desc', 'size-asc'],
  },
] as const satisfies readonly FilterHelp[];

export type FilterName = (typeof FILTERS)[number]['name'];

/** Writes a filter so that the parser reads back exactly this value. */
export function filterText(name: FilterName, value: string): string {
  return /^[^\s"“”„«»()|]+$/.test(value) ? `${name}:${value}` : `${name}:"${value.replaceAll('"', '""')}"`;
}
