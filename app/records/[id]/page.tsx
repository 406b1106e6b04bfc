import type { ReactNode } from "react";
import { CopyableId, TaskBreadcrumbs } from "@/components/actions/action-page";
import { IntegrityProblemsNotice } from "@/components/integrity/result";
import { CodeBlock, TruncationMark } from "@/components/kit/code";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link, TextWithLinkedIds, TimeLink } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import { links, withQuery } from "@/lib/base/links";
import type { DisplayedColumnValue } from "@/lib/queries/record";
import { definePage, type PageProps } from "../../define-page";

type Props = PageProps<"/records/:id">;

function ColumnValue({ view, data, column: { text, cut, at } }: Props & { column: DisplayedColumnValue }): ReactNode {
  if (at !== null)
    return (
      <>
        <TimeLink view={view} at={at} /> <code className="text-xs text-muted">{text}</code>
      </>
    );
  if (text === data.id) return <code>{text}</code>;
  const linked = (
    <>
      <TextWithLinkedIds view={view} text={text ?? ""} taskId={data.taskId} />
      {cut && <TruncationMark view={view} />}
    </>
  );
  return text?.includes("\n") ? <CodeBlock>{linked}</CodeBlock> : linked;
}

function RecordColumnsPanel(props: Props): ReactNode {
  const { columns } = props.data;
  const empty = columns.filter(({ text }) => text === null);
  return (
    <Panel title={props.view.t("record.columns")}>
      <dl className="grid gap-x-6 text-sm sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-1.5">
        {columns
          .filter(({ text }) => text !== null)
          .map((column) => (
            <div key={column.name} className="contents">
              <dt className="font-mono text-xs leading-5 text-muted">{column.name}</dt>
              <dd className="min-w-0 wrap-anywhere max-sm:mb-2">
                <ColumnValue {...props} column={column} />
              </dd>
            </div>
          ))}
      </dl>
      {empty.length > 0 && (
        <p className="border-t pt-3 font-mono text-xs text-muted wrap-anywhere">
          {props.view.t("record.empty", { columns: empty.map(({ name }) => name).join(", ") })}
        </p>
      )}
    </Panel>
  );
}

function RowsMentioningRecordPanel({ data, view }: Props): ReactNode {
  const { t } = view;
  return (
    <Panel title={t("record.mentions")} flush>
      {data.mentions.length === 0 && <EmptyState>{t("record.noMentions")}</EmptyState>}
      {data.mentions.map(({ table, rows, more }) => (
        <details key={table} open={data.mentions.length <= 4 || rows.length <= 3} className="border-t first:border-t-0">
          <summary className="px-4 py-2 font-mono text-xs -outline-offset-2">
            {table}{" "}
            <span className="text-muted">
              {rows.length}
              {more && "+"}
            </span>
          </summary>
          <ol className="pb-2">
            {rows.map(({ id, href, summary, at }) => (
              <li key={id} data-row className="flex h-7 items-center gap-3 px-4 text-sm">
                {at !== null && <TimeLink view={view} at={at} clock />}
                <Link view={view} to={href} primary className="link max-w-52 shrink-0 truncate font-mono text-xs">
                  {id}
                </Link>
                <span className="truncate text-muted">{summary}</span>
              </li>
            ))}
          </ol>
          {more && (
            <p className="px-4 pb-2 text-xs text-muted">
              {t("record.more", { count: rows.length })}{" "}
              {table === "events" && data.taskId && (
                <Link view={view} to={withQuery(links.events, { task: data.taskId, order: "oldest" })}>
                  {t("trace.allEvents")}
                </Link>
              )}
            </p>
          )}
        </details>
      ))}
      {data.partlySearched.length > 0 && (
        <p className="border-t px-4 py-2 text-xs text-warn">
          {t("record.partly", { tables: data.partlySearched.join(", ") })}
        </p>
      )}
    </Panel>
  );
}

function RecordPage(props: Props): ReactNode {
  const { data, view } = props;
  const { t } = view;
  const { id, table, taskId, page } = data;
  return (
    <>
      <PageHeading
        title={table ? t("record.of", { table }) : t("record.mentioned")}
        trail={taskId ? <TaskBreadcrumbs view={view} taskId={taskId} id={id} /> : <CopyableId view={view} id={id} />}
        actions={
          page && (
            <Link view={view} to={page} className="button">
              {t("record.page")}
            </Link>
          )
        }
      >
        <span>{t("record.hint")}</span>
        {data.alsoIn.map((other) => (
          <Link key={other} view={view} to={withQuery(links.id(id), { table: other })}>
            {t("record.alsoIn", { table: other })}
          </Link>
        ))}
      </PageHeading>
      <IntegrityProblemsNotice view={view} problems={data.problems} />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        {table ? <RecordColumnsPanel {...props} /> : <Notice>{t("record.noRow")}</Notice>}
        <RowsMentioningRecordPanel {...props} />
      </div>
    </>
  );
}

export default definePage("/records/:id", RecordPage);
