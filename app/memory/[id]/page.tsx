import type { ReactNode } from "react";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { IdLink, Link, TimeLink } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import { HighlightedText, withSearchTerms } from "@/components/search/found";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { definePage, type PageProps } from "../../define-page";
import { IncompleteSearchNotice } from "../../search/coverage";
import { MemoryOriginLinks, MemoryStatusBadges } from "../parts";

function MemoryPage({ data: memory, view, query }: PageProps<"/memory/:id">): ReactNode {
  const { t } = view;
  const { id, taughtBy, taskId, beliefId, supersededBy, expiresAt, recalledBy } = memory;
  const { text } = memory;
  const title = oneLine(text, 120);
  const trail = (
    <>
      <Link view={view} to={links.memories}>
        {t("nav.memory")}
      </Link>
      <span aria-hidden>/</span>
      <code className="text-xs">{id}</code>
    </>
  );
  return (
    <>
      <PageHeading
        title={title || id}
        trail={trail}
        actions={
          <Link view={view} to={links.id(id)} className="button">
            {t("record.row")}
          </Link>
        }
      >
        <MemoryStatusBadges view={view} memory={memory} />
        <TimeLink view={view} at={memory.at} />
      </PageHeading>
      <Panel>
        {title !== text && (
          <p className="whitespace-pre-wrap wrap-anywhere">
            <HighlightedText terms={withSearchTerms(view, query).found} text={text} />
          </p>
        )}
        <LabelValueList
          rows={[
            [t("memory.taughtBy"), taughtBy && <MemoryOriginLinks view={view} memory={memory} />],
            [
              t("memory.writtenBy"),
              taskId !== taughtBy?.id && taskId && <IdLink view={view} id={taskId} to={links.task} />,
            ],
            [t("memory.belief"), beliefId && <IdLink view={view} id={beliefId} />],
            [
              t("memory.category"),
              [
                memory.category && t.word("memory.category", memory.category),
                memory.kind !== memory.category && memory.kind,
              ]
                .filter(Boolean)
                .join(" · ") || null,
            ],
            [t("memory.scope"), memory.scope && t.word("memory.scope", memory.scope)],
            [t("memory.confidence"), memory.confidence],
            [t("memory.expires"), expiresAt !== null && <TimeLink view={view} at={expiresAt} />],
            [t("memory.reason"), memory.reason],
            [t("memory.supersededBy"), supersededBy && <IdLink view={view} id={supersededBy} to={links.memory} />],
          ]}
        />
        {taughtBy && taughtBy.id !== taskId && <p className="text-xs text-muted">{t("memory.teacherInferred")}</p>}
      </Panel>
      <IncompleteSearchNotice view={view} lag={memory.lag} gaps={memory.gaps} />
      {(!memory.isStanding || memory.recalled > 0) && (
        <Panel title={t("memory.recalledBy")} count={memory.recalled} flush>
          {recalledBy.length === 0 && <EmptyState>{t("memory.neverRecalled")}</EmptyState>}
          <ol className="divide-y">
            {recalledBy.map((task) => (
              <li key={task.id} data-row className="flex h-9 items-center gap-4 px-4 text-sm">
                <TimeLink view={view} at={task.at} />
                <Link view={view} to={links.given(task.id)} primary className="truncate hover:underline">
                  {task.request || task.id}
                </Link>
              </li>
            ))}
          </ol>
          {memory.recalled > recalledBy.length && (
            <p className="border-t px-4 py-2 text-xs text-warn">
              {t("actions.notShown", { count: memory.recalled - recalledBy.length })}
            </p>
          )}
        </Panel>
      )}
    </>
  );
}

export default definePage("/memory/:id", MemoryPage);
