import type { ReactNode } from "react";
import { EffectBadges } from "@/components/actions/badges";
import { BadgeIfProblemElseText } from "@/components/exchange/badges";
import { chatFilterField, personFilterFields } from "@/components/exchange/chat-field";
import { type FilterField, FilterForm, PagedTable, timeRangeFilterFields } from "@/components/kit/filters";
import { PageHeading } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { type Action, APPROVAL_STATES } from "@/lib/actions/action";
import { EFFECTS } from "@/lib/actions/effects";
import { actionFlagLabels, resultLabel } from "@/lib/actions/labels";
import { callOutcome, OUTCOME_FILTERS, TONE_BY_CALL_OUTCOME } from "@/lib/actions/outcome";
import { exitedSuccessfully } from "@/lib/actions/questions";
import { DAY } from "@/lib/base/durations";
import { api, links, withQuery } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import type { PageProps } from "../define-page";
import { IncompleteSearchNotice } from "../search/coverage";

const COLUMNS = ["time", "call", "effect", "outcome", "task"] as const;

function ActionRow({ view, action, chat }: { view: View; action: Action; chat: string | undefined }): ReactNode {
  const { t } = view;
  const { id, at, subject, deletedPaths, taskId } = action;
  const outcome = callOutcome(action);
  // `resultLabel` includes the exit code. A successful call gets a plain "succeeded" label instead, because showing
  // exit code 0 would only take up room.
  const result =
    outcome === "succeeded"
      ? { text: t("call.succeeded"), tone: TONE_BY_CALL_OUTCOME[outcome] }
      : resultLabel(action, t);
  const onlyReads = action.effects.join() === "reads";
  return (
    <tr data-row>
      <td>
        <TimeLink view={view} at={at} />
      </td>
      <td className="wide py-1">
        <Link view={view} to={links.action(id)} title={subject} primary className="font-mono text-xs hover:underline">
          {subject}
        </Link>
        {deletedPaths.length > 0 && (
          <p className="truncate text-xs text-muted">
            {t(exitedSuccessfully(action) ? "search.actions.deleted" : "search.actions.tried", {
              paths: oneLine(deletedPaths.join(t("actions.comma")), 300),
            })}
          </p>
        )}
      </td>
      <td className="space-x-1.5">
        {onlyReads ? (
          <BadgeIfProblemElseText>{t("search.actions.readsOnly")}</BadgeIfProblemElseText>
        ) : (
          <EffectBadges view={view} action={action} />
        )}
      </td>
      <td>
        <div className="flex flex-wrap gap-x-2.5 gap-y-1 sm:w-52">
          {[result, ...actionFlagLabels(action, t)].map(({ text, tone }) => (
            <BadgeIfProblemElseText key={text} tone={tone}>
              {text}
            </BadgeIfProblemElseText>
          ))}
        </div>
      </td>
      <td>
        <Link
          view={view}
          to={links.call(taskId, id)}
          title={t("exchange.task")}
          className="block max-w-56 truncate text-muted hover:underline"
        >
          {(chat && view.chatName?.(chat)) || t("exchange.task")}
        </Link>
      </td>
    </tr>
  );
}

function filterFields(view: View, { tools, chats, people }: PageProps<"/actions">["data"]): FilterField[] {
  const { t } = view;
  const menu = <T extends string>(
    name: "effect" | "outcome" | "approval",
    values: readonly T[],
    word: (value: T) => string,
  ) => ({
    name,
    label: t(`search.actions.${name}`),
    choices: values.map((value): [string, string] => [value, word(value)]),
  });
  return [
    menu("outcome", OUTCOME_FILTERS, (value) =>
      t(value === "ran" || value === "unknown" ? `search.actions.${value}` : `call.${value}`),
    ),
    menu("effect", EFFECTS, (value) => t(value === "reads" ? "search.actions.readsOnly" : `actions.effect.${value}`)),
    menu("approval", APPROVAL_STATES, (value) => t(`actions.approval.${value}`)),
    { name: "tool", label: t("search.actions.tool"), choices: tools.map((tool) => [tool, tool]) },
    chatFilterField(view, chats),
    ...personFilterFields(view, people),
    ...timeRangeFilterFields(view),
  ];
}

export function ActionListPage({ data, view, query }: PageProps<"/actions" | "/receipts">): ReactNode {
  const { t, now } = view;
  const list = { view, query, path: links.actions };
  const filter = { ...query, before: null };
  const buttons = (
    <>
      <Link
        view={view}
        to={withQuery(links.actions, { effect: "deletes", from: t.date(now - 7 * DAY) })}
        className="button"
      >
        {t("search.actions.deletedThisWeek")}
      </Link>
      {!data.lag && (
        <Link view={view} to={withQuery(api.actionsCsv, filter)} className="button">
          <i aria-hidden className="icon-[Download] size-3.5" />
          {t("search.actions.export")}
        </Link>
      )}
    </>
  );
  return (
    <>
      <PageHeading title={t("nav.actions")} actions={buttons}>
        {t("search.actions.about")}
      </PageHeading>
      <FilterForm {...list} fields={filterFields(view, data)} shownAt={data.rows[0]?.at} />
      <IncompleteSearchNotice view={view} lag={data.lag} gaps={[]} />
      {data.unjudged > 0 && (
        <Notice tone="warn">
          {t("search.actions.unjudged", { count: data.unjudged })}{" "}
          <Link view={view} to={withQuery(links.actions, { ...filter, effect: "unknown" })}>
            {t("search.actions.showUnjudged")}
          </Link>
        </Notice>
      )}
      {data.notRun > 0 && (
        <Notice>
          {t("search.actions.notRun", { count: data.notRun })}{" "}
          <Link view={view} to={withQuery(links.actions, { ...filter, outcome: "not-run" })}>
            {t("search.actions.showUnjudged")}
          </Link>
        </Notice>
      )}
      <PagedTable
        {...list}
        next={data.next}
        title={data.total > 0 && t("search.actions.count", { count: data.total })}
        label={t("nav.actions")}
        columns={COLUMNS.map((column) => t(`search.actions.${column}`))}
        empty={t(data.lag ? "search.actions.noneYet" : "search.actions.none")}
      >
        {data.rows.map((action) => (
          <ActionRow key={action.id} view={view} action={action} chat={data.conversations[action.taskId]} />
        ))}
      </PagedTable>
    </>
  );
}
