import { siteProblems, siteSummary } from '../../crawl/reports.ts';
import type { SourceReader } from '../indexer/source-kind.ts';

export const siteReader: SourceReader = {
  summary: (records, source) => siteSummary(records, source.id),
  problems: (records, source) => siteProblems(records, source.id),
};
