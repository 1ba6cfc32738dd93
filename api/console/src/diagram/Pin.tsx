import type { CSSProperties, ReactNode } from 'react';
import { Link } from 'wouter';
import classes from './Diagram.module.css';

/** A row of pins across the upper or the lower edge of a node. */
export function Pins({ edge, children }: { edge: 'top' | 'bottom'; children: ReactNode }) {
  return (
    <div className={classes.pins} data-edge={edge}>
      {children}
    </div>
  );
}

interface Props {
  /** One of the theme's colours; without it the pin is quiet. */
  color?: string;
  /** Says in words what the pin shows. */
  label: string;
  href?: string;
  children: ReactNode;
}

export function Pin({ color, label, href, children }: Props) {
  const style = color ? ({ '--pin': `var(--mantine-color-${color}-filled)` } as CSSProperties) : undefined;
  const shared = {
    className: classes.pin,
    'data-quiet': !color || undefined,
    'aria-label': label,
    title: label,
    style,
  };
  return href ? (
    <Link href={href} {...shared}>
      {children}
    </Link>
  ) : (
    <span role="img" {...shared}>
      {children}
    </span>
  );
}
