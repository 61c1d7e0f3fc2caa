import type { ComponentProps, ReactNode } from 'react';

/** A region that scrolls, by keyboard too. */
export function Scroller({ label, className = '', ...rest }: ComponentProps<'section'> & { label: string }): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: keys scroll only what has the focus.
  return <section className={`scroller ${className}`} aria-label={label} tabIndex={0} {...rest} />;
}
