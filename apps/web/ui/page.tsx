import { VisuallyHidden } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import classes from "./page.module.css";

interface PageProps {
  /** The page's heading, and the tab's title. */
  readonly title: string;
  /** Shown in place of the title. It holds no h1. */
  readonly heading?: ReactNode;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  /** Takes the window's height, for a child that scrolls by itself. */
  readonly fill?: boolean;
  readonly width?: number;
  readonly children: ReactNode;
}

export function Page(props: PageProps): ReactNode {
  const { title, heading, description, actions, fill, width, children } = props;
  useDocumentTitle(`${title} · Howdah`);
  return (
    <div className={classes.page} data-fill={fill || undefined} style={{ maxWidth: width }}>
      <div className={classes.top}>
        <div className={classes.heading}>
          {heading ? <VisuallyHidden component="h1">{title}</VisuallyHidden> : <h1>{title}</h1>}
          {heading}
          {description && <div className={classes.description}>{description}</div>}
        </div>
        {actions && <div className={classes.actions}>{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface PanelProps {
  readonly title?: ReactNode;
  readonly actions?: ReactNode;
  /** No padding, for a table. */
  readonly flush?: boolean;
  /** Takes the height that a filling page has left. */
  readonly grow?: boolean;
  readonly children: ReactNode;
}

export function Panel({ title, actions, flush, grow, children }: PanelProps): ReactNode {
  return (
    <section className={classes.panel} data-grow={grow || undefined}>
      {(title || actions) && (
        <div className={classes.panelTop}>
          {title && <h2>{title}</h2>}
          {actions && <div className={classes.actions}>{actions}</div>}
        </div>
      )}
      <div className={classes.panelBody} data-flush={flush || undefined}>
        {children}
      </div>
    </section>
  );
}

export type Fact = readonly [label: string, value: ReactNode];

/** Labelled values in a wrapping row. One with no value is left out. */
export function Facts({ items }: { readonly items: readonly Fact[] }): ReactNode {
  return (
    <dl className={classes.facts}>
      {items
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
