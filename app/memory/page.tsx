import type { ReactNode } from "react";
import { type FilterField, FilterForm, Pager } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import { HighlightedText, withSearchTerms } from "@/components/search/found";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import type { MemoryWithUsage } from "@/lib/queries/memory";
import { definePage, type PageProps } from "../define-page";
import { IncompleteSearchNotice } from "../search/coverage";
import { MemoryOriginLinks, MemoryStatusBadges } from "./parts";

function MemoryListItem({ view, memory }: { view: View; memory: MemoryWithUsage }): ReactNode {
  const { t } = view;
  const { id, text, category, at, taughtBy, recalled } = memory;
  return (
    <li data-row className="space-y-1 px-4 py-3 text-sm">
      <Link view={view} to={links.memory(id)} primary className="text-base wrap-anywhere hover:underline">
        <HighlightedText terms={view.found} text={oneLine(text, 400) || id} />
      </Link>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
        <MemoryStatusBadges view={view} memory={memory} />
        <TimeLink view={view} at={at} />
        <span>{category && t.word("memory.category", category)}</span>
        <span>{t("memory.recalled", { count: recalled })}</span>
        {taughtBy && (
          <span className="max-w-full truncate md:max-w-xl">
            {t("memory.taughtBy")} <MemoryOriginLinks view={view} memory={memory} />
          </span>
        )}
      </div>
    </li>
  );
}

function MemoriesPage({ data, view, query }: PageProps<"/memory">): ReactNode {
  const { t } = view;
  const list = { view, query, path: links.memories };
  const fields: FilterField[] = [
    { name: "q", label: t("memory.words") },
    {
      name: "state",
      label: t("memory.state"),
      choices: data.states.map((state) => [state, t.word("memory.state", state)]),
    },
  ];
  const nothing = !data.kept ? "memory.notKept" : data.states.length > 0 ? "memory.noMatch" : "memory.none";
  return (
    <>
      <PageHeading title={t("nav.memory")}>{t("memory.hint")}</PageHeading>
      <FilterForm {...list} fields={fields} />
      <IncompleteSearchNotice view={view} lag={data.lag} gaps={data.gaps} />
      <Panel flush title={data.total > 0 && t("memory.count", { count: data.total })}>
        {data.rows.length === 0 && <EmptyState>{t(nothing)}</EmptyState>}
        <ol className="divide-y">
          {data.rows.map((memory) => (
            <MemoryListItem key={memory.id} view={withSearchTerms(view, query)} memory={memory} />
          ))}
        </ol>
      </Panel>
      <Pager {...list} next={data.next} />
    </>
  );
}

export default definePage("/memory", MemoriesPage);
