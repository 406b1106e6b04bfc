import type { ReactNode } from "react";
import { NextSteps } from "@/components/diagnosis/findings";
import {
  AffectedChatAndJobLinks,
  formatPeriodRange,
  IncompleteHistoryNotices,
  OccurrenceBars,
  PeriodTabs,
  ProblemStatusBadge,
  TimeAgo,
} from "@/components/history/parts";
import { Pager } from "@/components/kit/filters";
import { Collapsible } from "@/components/kit/fold";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import { HighlightedText, withSearchTerms } from "@/components/search/found";
import { api, links, withQuery } from "@/lib/base/links";
import { definePage, type PageProps } from "../../define-page";
import { OccurrenceListItem } from "./occurrences";

type Props = PageProps<"/problems/:id">;

function ProblemNoteForm({ data: { id, note, noteLimit }, view, query }: Props): ReactNode {
  const { t } = view;
  const { days, from, to } = query;
  const form = (
    <form
      method="post"
      action={view.href(withQuery(api.under(`${links.problem(id)}/note`), { days, from, to }))}
      className="space-y-2"
    >
      <textarea
        name="text"
        rows={4}
        maxLength={noteLimit}
        defaultValue={note?.text}
        aria-label={t("history.note.title")}
        placeholder={t("history.note.placeholder")}
        className="input block w-full"
      />
      <div className="flex items-center justify-between gap-3">
        <p className="text-xs text-muted">{t.sentences(t("history.note.hint"), note && t("history.note.remove"))}</p>
        <button type="submit" className="button button-primary">
          {t("history.note.save")}
        </button>
      </div>
    </form>
  );
  return (
    <Panel id="fix" title={t("history.note.title")} aside={note && <TimeLink view={view} at={note.writtenAt} />}>
      {note && (
        <p data-note className="whitespace-pre-wrap wrap-anywhere">
          <HighlightedText terms={withSearchTerms(view, query).found} text={note.text} />
        </p>
      )}
      {note ? <Collapsible title={t("history.note.edit")}>{form}</Collapsible> : form}
    </Panel>
  );
}

function ProblemSummaryPanel({ data, view }: Props): ReactNode {
  const { t } = view;
  const { summary, slices } = data;
  if (!summary) return null;
  return (
    <Panel title={t("history.column.chart")}>
      <div>
        <OccurrenceBars view={view} problem={summary} labels={slices} className="h-16 w-full" />
        <p className="flex justify-between pt-1 text-xs text-muted tabular-nums">
          <span>{slices[0]}</span>
          <span>{slices.at(-1)}</span>
        </p>
      </div>
      <LabelValueList
        rows={[
          [t("history.column.count"), summary.count],
          [t("history.column.requests"), summary.requests > 0 && summary.requests],
          [t("history.column.first"), <TimeAgo key="first" view={view} at={summary.firstSeen} />],
          [t("history.column.last"), <TimeAgo key="last" view={view} at={summary.lastSeen} />],
          [t("history.affected"), summary.affectedCount > 0 && <AffectedChatAndJobLinks view={view} of={summary} />],
        ]}
      />
    </Panel>
  );
}

function ProblemPage(props: Props): ReactNode {
  const { data, view, query } = props;
  const { t } = view;
  const { id, title, summary, open, occurrences } = data;
  const path = links.problem(id);
  const trail = (
    <Link view={view} to={links.problems}>
      {t("nav.problems")}
    </Link>
  );
  return (
    <>
      <PageHeading title={title} trail={trail} actions={<PeriodTabs view={view} path={path} query={query} />}>
        {summary && <ProblemStatusBadge view={view} status={summary.status} />}
        {summary?.adapter && <span>{t("platform", { adapter: summary.adapter })}</span>}
        <span>{t("history.shown", { period: formatPeriodRange(view, data) })}</span>
      </PageHeading>
      <IncompleteHistoryNotices period={data} />
      {open && (
        <Panel title={t("diagnose.next")}>
          {open.text && <p className="text-sm wrap-anywhere">{open.text}</p>}
          <NextSteps view={view} steps={open.nextSteps} />
        </Panel>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-3">
        <div className="min-w-0 space-y-4 lg:sticky lg:top-20 lg:order-last">
          <ProblemNoteForm {...props} />
          <ProblemSummaryPanel {...props} />
        </div>
        <div className="min-w-0 space-y-4 lg:col-span-2">
          <Panel title={t("history.occurrences")} count={summary?.count} flush>
            {occurrences.length === 0 && <EmptyState>{t("history.noOccurrences")}</EmptyState>}
            <ol className="divide-y text-sm">
              {occurrences.map((one) => (
                <OccurrenceListItem key={one.since} view={view} one={one} problemTitle={title} />
              ))}
            </ol>
          </Panel>
          <Pager view={view} path={path} query={query} next={data.next} />
        </div>
      </div>
    </>
  );
}

export default definePage("/problems/:id", ProblemPage);
