import { Button, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../../../shared/errors.ts";
import classes from "./states.module.css";

/** Shows only after a moment, so that a quick answer does not flash. */
export function Loading({ label = "Loading" }: { readonly label?: string }): ReactNode {
  return (
    <output className={`${classes.state} ${classes.late}`} aria-label={label}>
      <Loader size="sm" />
    </output>
  );
}

interface EmptyProps {
  readonly icon: LucideIcon;
  readonly title: string;
  /** What to do next. */
  readonly children?: ReactNode;
  readonly action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className={classes.state}>
      <span className={classes.icon}>
        <Icon size={22} />
      </span>
      <p className={classes.title}>{title}</p>
      {children && <div className={classes.text}>{children}</div>}
      {action && <div className={classes.action}>{action}</div>}
    </div>
  );
}

interface ErrorStateProps {
  readonly error: unknown;
  readonly title?: string;
  readonly onRetry?: () => unknown;
}

export function ErrorState({ error, title, onRetry }: ErrorStateProps): ReactNode {
  const retry = onRetry && (
    <Button variant="default" onClick={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert" className={classes.error}>
      <Empty icon={TriangleAlert} title={title ?? "This could not be loaded"} action={retry}>
        {messageOf(error)}
      </Empty>
    </div>
  );
}

interface QueryViewProps<Data> {
  readonly query: UseQueryResult<Data>;
  readonly children: (data: Data) => ReactNode;
}

/** A query's loading and error states, and its data once there is some. */
export function QueryView<Data>({ query, children }: QueryViewProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading />;
}

interface NoticeProps {
  readonly tone: "accent" | "warning" | "danger";
  readonly icon?: LucideIcon;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

/** A line or two in the page's flow: a hint, a caution or a refusal. */
export function Notice({
  tone,
  icon: Icon = TriangleAlert,
  action,
  children,
}: NoticeProps): ReactNode {
  return (
    <div
      role={tone === "danger" ? "alert" : "note"}
      className={classes.notice}
      style={{ background: `var(--hd-${tone}-soft)` }}
    >
      <Icon size={16} color={`var(--hd-${tone})`} />
      <div>{children}</div>
      {action}
    </div>
  );
}
