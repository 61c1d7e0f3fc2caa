// robots.txt as RFC 9309 defines it, with the Crawl-delay and Sitemap lines that sites also use.
import { normalizeEscapes, pathOf } from '../urls.ts';
import { matchesPieces } from './wildcards.ts';

export interface Robots {
  allows(url: string): boolean;
  delayMs: number;
  sitemaps: string[];
}

interface Rule {
  allow: boolean;
  length: number;
  pieces: string[];
}

interface Group {
  agents: string[];
  rules: Rule[];
  delayMs: number;
  /** It has had a rule, so the next user-agent line starts another group. */
  closed: boolean;
}

/** Spells paths and patterns alike, so that equal ones compare equal byte by byte. */
function comparable(path: string): string {
  const escaped = path.replace(/[^\w.~/%?&=:@!+,;()-]+/g, (run) =>
    Buffer.from(run).toString('hex').replace(/../g, '%$&'),
  );
  return normalizeEscapes(escaped);
}

function parseRule(allow: boolean, pattern: string): Rule {
  const anchored = pattern.endsWith('$');
  const pieces = (anchored ? pattern.slice(0, -1) : pattern).split('*').map(comparable);
  const length = pieces.join('*').length + (anchored ? 1 : 0);
  return { allow, length, pieces: anchored ? pieces : [...pieces, ''] };
}

export function parseRobots(text: string, agent: string): Robots {
  const groups: Group[] = [];
  const sitemaps: string[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    const [, field, written] = line.match(/^\s*([a-z-]+)\s*:([^#]*)/i) ?? [];
    const key = field?.toLowerCase();
    const value = written?.trim();
    const group = groups.at(-1);
    if (key === 'sitemap') {
      sitemaps.push(value);
    } else if (key === 'user-agent') {
      const token = value.toLowerCase().match(/^(?:\*|[a-z_-]*)/)?.[0] ?? '';
      if (group && !group.closed) group.agents.push(token);
      else groups.push({ agents: [token], rules: [], delayMs: 0, closed: false });
    } else if (group && (key === 'allow' || key === 'disallow')) {
      group.closed = true;
      if (value) group.rules.push(parseRule(key === 'allow', value));
    } else if (group && key === 'crawl-delay') {
      group.closed = true;
      group.delayMs = Math.max(0, Number.parseFloat(value) * 1000 || 0);
    }
  }

  const named = groups.filter((group) => group.agents.includes(agent.toLowerCase()));
  const chosen = named.length > 0 ? named : groups.filter((group) => group.agents.includes('*'));
  const rules = chosen
    .flatMap((group) => group.rules)
    .sort((a, b) => b.length - a.length || Number(b.allow) - Number(a.allow));
  return {
    sitemaps,
    delayMs: chosen.reduce((longest, group) => Math.max(longest, group.delayMs), 0),
    allows(url) {
      if (rules.length === 0) return true;
      const path = comparable(pathOf(url));
      return path === '/robots.txt' || (rules.find((rule) => matchesPieces(rule.pieces, path))?.allow ?? true);
    },
  };
}

/** Directives that take a value, such as `max-image-preview:none`. The name is no crawler's, and the value no directive. */
const DIRECTIVE_WITH_VALUE = /^(?:unavailable_after|max-[a-z-]+)$/;

/** What `X-Robots-Tag` headers forbid this crawler. */
export function parseRobotsHeaders(headers: string[], agent: string): { noindex: boolean; nofollow: boolean } {
  const directives = new Set<string>();
  for (const header of headers) {
    let applies = true;
    for (const part of header.toLowerCase().split(',')) {
      const [name, value] = part.split(':').map((word) => word.trim());
      if (DIRECTIVE_WITH_VALUE.test(name)) continue;
      if (value !== undefined && /^[\w-]+$/.test(name)) applies = name === agent.toLowerCase();
      if (applies) directives.add(value ?? name);
    }
  }
  const forbids = (word: string): boolean => directives.has(word) || directives.has('none');
  return { noindex: forbids('noindex'), nofollow: forbids('nofollow') };
}
