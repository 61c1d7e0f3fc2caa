import type { Label } from '../../../index/segment/labels.ts';
import { standardAnalyzer } from '../../../text/analyzer.ts';
import type { Words } from '../../query/tree.ts';

function fitOf(text: string, { slots, length }: Words): number {
  const forms = standardAnalyzer.words(text);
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
  const stem = name.replace(/(?<=.)\.[^.]+$/, '');
  return Math.max(
    title ? fitOf(title, typed) : 0,
    name ? fitOf(name, typed) : 0,
    stem !== name ? fitOf(stem, typed) * 0.9 : 0,
  );
}
