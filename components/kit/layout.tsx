import type { ReactNode } from "react";

interface HeadingProps {
  /** The page's heading, which is also used as the title of the browser tab. */
  title: string;
  /** A line above the title, for breadcrumbs or the kind of record that the page shows. */
  trail?: ReactNode;
  /** Content for the line beneath the page's title. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function PageHeading({ title, trail, children, actions }: HeadingProps): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <title>{`${title} · hermit-console`}</title>
      <div className="min-w-0 grow basis-80 space-y-1">
        {trail && <div className="flex flex-wrap items-center gap-x-2 text-sm text-muted">{trail}</div>}
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {children && <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted">{children}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

interface PanelProps {
  title?: ReactNode;
  id?: string;
  count?: number;
  /** Content shown at the right of the title. */
  aside?: ReactNode;
  /** If true, the panel has no padding, so that a table or list can run from edge to edge. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, id, count, aside, flush, children }: PanelProps): ReactNode {
  return (
    <section id={id} className="min-w-0 overflow-clip rounded-lg border bg-surface">
      {title && (
        <div className="flex min-h-10 flex-wrap items-center justify-between gap-x-4 gap-y-1 border-b px-4 py-1.5">
          <h2 className="text-sm font-semibold">
            {title}
            {count !== undefined && <span className="ml-2 font-normal text-muted tabular-nums">{count}</span>}
          </h2>
          {aside && <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted">{aside}</div>}
        </div>
      )}
      <div className={flush ? undefined : "space-y-3 p-4"}>{children}</div>
    </section>
  );
}

/** Labelled values. A row whose value is null, undefined or false is left out. */
export function LabelValueList({ rows }: { rows: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-6 gap-y-1.5 text-sm">
      {rows.map(
        ([label, value]) =>
          value !== null &&
          value !== undefined &&
          value !== false && (
            <div key={label} className="col-span-2 grid grid-cols-subgrid items-baseline">
              <dt className="text-muted">{label}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

interface TableProps {
  label: string;
  columns: string[];
  /**
   * If true, a row's cells wrap onto several lines on a phone instead of running off the screen. Use it only for rows
   * that make sense without the column headings.
   */
  stacked?: boolean;
  children: ReactNode;
}

/** A table whose children are `<tr data-row>` elements. Give the class `wide` to the cell that may be truncated. */
export function Table({ label, columns, stacked, children }: TableProps): ReactNode {
  return (
    <section
      aria-label={`${label}: ${columns.join(", ")}`}
      tabIndex={0}
      className="relative overflow-x-auto -outline-offset-2"
    >
      <table className={stacked ? "rows stacked" : "rows"}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
