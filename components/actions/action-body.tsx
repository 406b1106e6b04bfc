// The sections that describe one tool call. They appear on the call's own page, and beside the list of steps on a
// task's page.
import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { ActionDetail } from "@/lib/actions/action";
import { links, withQuery } from "@/lib/base/links";
import { EventLines } from "../events/event-lines";
import { Collapsible } from "../kit/fold";
import { Link } from "../kit/link";
import { Notice } from "../kit/notice";
import { DiffView } from "./diff";
import { CallInput, CallOutput } from "./input-output";
import { ReceiptSummary } from "./receipt";
import { WhyAllowedExplanation } from "./why-allowed";

interface Props {
  view: View;
  detail: ActionDetail;
}

export function CallWarnings({ view, detail: { action, comparison } }: Props): ReactNode {
  const { t } = view;
  return (
    <>
      {action.eventAltered && <Notice tone="bad">{t("actions.eventAltered")}</Notice>}
      {action.unaskedDeletion && <Notice tone="bad">{t("actions.unasked")}</Notice>}
      {action.unaskedChange && <Notice tone="warn">{t("audit.mistaken")}</Notice>}
      {comparison?.difference && (
        <div className="space-y-2">
          <Notice tone="bad">{t("actions.compare.differs")}</Notice>
          <DiffView view={view} diff={comparison.difference} />
        </div>
      )}
    </>
  );
}

export function CallEvents({ view, detail: { action, events, eventCount } }: Props): ReactNode {
  const { t } = view;
  if (eventCount === 0) return <Notice tone="warn">{t("actions.events.none")}</Notice>;
  return (
    <>
      <EventLines view={view} events={events} />
      {eventCount > events.length && (
        <Link
          view={view}
          to={withQuery(links.events, { task: action.taskId, order: "oldest" })}
          className="link text-xs"
        >
          {t("actions.events.more", { count: eventCount - events.length })}
        </Link>
      )}
    </>
  );
}

/** All details of a tool call: its input and output, why it was allowed, its receipt, and its events. */
export function ToolCallDetailSections(props: Props): ReactNode {
  const { t } = props.view;
  const { action, eventCount } = props.detail;
  return (
    <div className="@container space-y-4">
      <CallWarnings {...props} />
      <div className="grid gap-x-6 gap-y-5 @2xl:grid-cols-2">
        <CallInput {...props} />
        <CallOutput {...props} />
        <div className="min-w-0 space-y-2">
          <h3 className="eyebrow">{t(action.outcome === "not-run" ? "trace.tab.whyNot" : "trace.tab.why")}</h3>
          <WhyAllowedExplanation {...props} />
        </div>
        <div className="min-w-0 space-y-2">
          <h3 className="eyebrow">{t("trace.tab.receipt")}</h3>
          <ReceiptSummary {...props} />
        </div>
      </div>
      {eventCount === 0 ? (
        <CallEvents {...props} />
      ) : (
        <Collapsible title={t("actions.events", { count: eventCount })}>
          <CallEvents {...props} />
        </Collapsible>
      )}
    </div>
  );
}
