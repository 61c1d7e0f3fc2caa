import type { Label } from '../../../index/segment/labels.ts';
import { standardAnalyzer } from '../../../text/analyzer.ts';
import type { Words } from '../../query/tree.ts';

function fitOf(forms: string[], { slots, length }: Words): number {
  const fitsAt = (start: number): boolean =>
    slots.every(({ term, offset }) =>
      term.prefix ? forms[start + offset]?.startsWith(term.form) : forms[start + offset] === term.form,
    );
  const start = forms.findIndex((_, at) => fitsAt(at));
  if (start < 0) return 0;
  const last = slots[slots.length - 1];
  const isFinished = forms[start + last.offset] === last.term.form;
  const share = Math.min(1, length / forms.length);
  if (share === 1 && isFinished) return 1;
  return (start === 0 ? 0.15 : 0) + 0.45 * share;
}

/** From 0 to 1: how nearly the query, as typed, is the document's title or its name. */
export function titleFit({ title, name }: Label, typed: Words): number {
  const byTitle = fitOf(standardAnalyzer.words(title), typed);
  if (byTitle === 1 || name === '') return byTitle;
  const byName = fitOf(standardAnalyzer.words(name), typed);
  // What its words without the extension fit, all of them do too.
  const stem = byName > 0 ? name.replace(/(?<=.)\.[^.]+$/, '') : name;
  return Math.max(byTitle, byName, stem !== name ? fitOf(standardAnalyzer.words(stem), typed) * 0.9 : 0);
}
