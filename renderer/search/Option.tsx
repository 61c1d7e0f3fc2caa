import { type ComponentProps, type MouseEvent, type ReactNode, useEffect, useRef } from 'react';

export function rowId(list: string, row: number): string {
  return `${list}-${row}`;
}

/** For a list that the search box drives: a click on it leaves the focus in the box. */
export const keepsFocus = { onMouseDown: (event: MouseEvent): void => event.preventDefault() };

interface Props extends ComponentProps<'div'> {
  list: string;
  row: number;
  selected: boolean;
}

/** A row of a short list, which scrolls into view when it is selected. */
export function Option({ list, row, selected, ...rest }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (selected) element.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return <div ref={element} id={rowId(list, row)} role="option" tabIndex={-1} aria-selected={selected} {...rest} />;
}
