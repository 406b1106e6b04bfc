import { Fragment, type ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import { Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import type { LogWindow } from "@/lib/hermit/logs/window";
import type { ServicePageData } from "@/lib/queries/service";

const ERROR_LINE_PATTERN =
  /\[(?:error|warning) *\]|\bfailed\b|^Traceback|^[\w.]+(?:Error|Exception)\b|\[MISSING\]|\[缺失\]/i;

function ScrollableLogLines({
  view,
  window,
  around,
}: {
  view: View;
  window: LogWindow;
  around: number | null;
}): ReactNode {
  const { t } = view;
  const { file, lines, parts, earlier, later } = window;
  const partNames = new Map(parts.map(({ offset, name }) => [offset, name]));
  const jump = (offset: number | null, label: string): ReactNode =>
    offset !== null && (
      <Link
        view={view}
        to={withQuery(links.logs, { log: file, at: offset })}
        className="link block px-4 py-1.5 font-sans"
      >
        {label}
      </Link>
    );
  return (
    // `flex-col-reverse` makes the box start scrolled to the bottom, where the newest log lines are.
    <section
      aria-label={file}
      tabIndex={0}
      className={`flex max-h-[34rem] overflow-y-auto font-mono text-xs leading-5 -outline-offset-2 ${around === null ? "flex-col-reverse" : "flex-col"}`}
    >
      <div className="py-1">
        {jump(earlier, t("service.earlier"))}
        {lines.map(({ offset, number, text, count }) => (
          <Fragment key={offset}>
            {partNames.has(offset) && (
              <div className="my-1 border-y border-line px-4 font-semibold text-muted">{partNames.get(offset)}</div>
            )}
            <div id={`at-${offset}`} className="flex scroll-mt-24 gap-3 px-4 target:bg-warn-tint">
              <span className="w-9 shrink-0 text-right text-muted select-none">{number}</span>
              <span
                className={`min-w-0 whitespace-pre-wrap wrap-anywhere ${ERROR_LINE_PATTERN.test(text) ? "text-bad" : ""}`}
              >
                {text} {count > 1 && <Badge>×{count}</Badge>}
              </span>
            </div>
          </Fragment>
        ))}
        {jump(later, t("service.later"))}
      </div>
    </section>
  );
}

export function LogViewer({ view, logs, log }: { view: View } & Pick<ServicePageData, "logs" | "log">): ReactNode {
  const { t } = view;
  const shown = logs.find(({ file }) => file === log?.file);
  const tabs = logs.map(({ file, launcher, size }) => (
    <Link
      key={file}
      view={view}
      to={links.log(file)}
      title={t(`launcher.${launcher}`)}
      className={`font-mono text-xs ${file === log?.file ? "font-semibold text-ink" : "link"}`}
    >
      {file}
      {size !== null && ` (${t.bytes(size)})`}
    </Link>
  ));
  return (
    <Panel id="logs" title={t("service.logs")} aside={tabs} flush>
      {shown && <p className="border-b px-4 py-1.5 text-xs text-muted">{t(`launcher.${shown.launcher}`)}</p>}
      {!log && <EmptyState>{t("service.noLog")}</EmptyState>}
      {log?.window.state === "ok" && <ScrollableLogLines view={view} window={log.window.value} around={log.around} />}
      {log?.window.state === "unreadable" && (
        <Notice tone="warn">{t("source.unreadable", { file: log.file, cause: log.window.cause })}</Notice>
      )}
      {(log?.window.state === "empty" || log?.window.state === "absent") && (
        <EmptyState>{t("service.emptyLog")}</EmptyState>
      )}
    </Panel>
  );
}
