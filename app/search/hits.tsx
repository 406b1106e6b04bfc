import type { ReactNode } from "react";
import { ChatLink } from "@/components/exchange/chat-link";
import { Badge } from "@/components/kit/badge";
import { Link, TimeLink } from "@/components/kit/link";
import { HighlightedExcerpt } from "@/components/search/marked";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import { hitHref, hitLabel, splitAtMatches } from "@/lib/search-index/format-results";
import type { Hit } from "@/lib/search-index/hit";
import type { HitKind } from "@/lib/search-index/kinds";
import type { PageProps } from "../define-page";

const HIT_KINDS_SHOWN_IN_MONOSPACE: HitKind[] = ["command", "output", "exit", "log"];

const LabelledLine = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  <div className="grid grid-cols-[4.5rem_minmax(0,1fr)] items-baseline gap-x-3 leading-5">
    <span className="text-xs text-muted">{label}</span>
    <div className="wrap-anywhere">{children}</div>
  </div>
);

function HitExcerpt({ view, hit, q, primary }: { view: View; hit: Hit; q: string; primary?: boolean }): ReactNode {
  const look = HIT_KINDS_SHOWN_IN_MONOSPACE.includes(hit.kind) ? "font-mono text-xs" : "";
  return (
    <LabelledLine label={hitLabel(view.t, hit)}>
      <Link view={view} to={hitHref(hit, q)} primary={primary} className={`hover:underline ${look}`}>
        <HighlightedExcerpt pieces={splitAtMatches(hit)} />
      </Link>{" "}
      {hit.outdated && <Badge tone="bad">{view.t("search.outdated")}</Badge>}
    </LabelledLine>
  );
}

/**
 * Lists search results. Matches in the same request or its answer share one row, which shows the request and the
 * matching text.
 */
export function SearchHitList({ data, view, query }: PageProps<"/search">): ReactNode {
  const { t } = view;
  const q = data.query;
  return (
    <ol className="divide-y">
      {data.hits.map((hit, n) => {
        const { taskId, kind, exchange, source, at } = hit;
        const request = taskId ? data.requests[taskId] : undefined;
        return (
          <li key={n} data-row className="grid gap-x-6 gap-y-1 px-4 py-2.5 text-sm md:grid-cols-[minmax(0,1fr)_auto]">
            <div className="space-y-0.5">
              {taskId && exchange && kind !== "message" && (
                <LabelledLine label={t("search.kind.message")}>
                  <Link view={view} to={links.task(taskId)} className="block truncate hover:underline">
                    {request?.text || t("tasks.noText")}
                  </Link>
                </LabelledLine>
              )}
              <HitExcerpt view={view} hit={hit} q={q} primary />
              {exchange?.others.map((other) => (
                <HitExcerpt key={other.kind} view={view} hit={other} q={q} />
              ))}
              {taskId && exchange && exchange.more > 0 && (
                <LabelledLine label="">
                  <Link
                    view={view}
                    to={withQuery(links.search, { ...query, task: taskId, before: null })}
                    className="link text-xs"
                  >
                    {t("search.moreInTask", { count: exchange.more })}
                  </Link>
                </LabelledLine>
              )}
            </div>
            <div className="flex flex-wrap content-start gap-x-3 text-xs leading-5 text-muted max-md:pl-21 md:flex-row-reverse">
              {at !== null && <TimeLink view={view} at={at} />}
              {request && <ChatLink view={view} id={request.chat} className="max-w-48 truncate hover:underline" />}
              {kind === "log" && <span className="wrap-anywhere">{source}</span>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
