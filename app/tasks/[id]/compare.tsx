import type { ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import { Link } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import { HighlightedExcerpt } from "@/components/search/marked";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import type { ComparedStep, TaskComparison } from "@/lib/queries/task/compare";
import { describeComparison, firstDifference, formatComparedStepTitle } from "@/lib/queries/task/format-model-input";

interface Props {
  view: View;
  task: JudgedTask;
  comparison: TaskComparison;
}

const COMPARISON_GRID_CLASSES = "grid gap-x-6 gap-y-1.5 px-4 py-2.5 md:grid-cols-[13rem_minmax(0,1fr)_minmax(0,1fr)]";

function ComparedStepCell({ view, step, side }: { view: View; step: ComparedStep; side: "own" | "other" }): ReactNode {
  const { t } = view;
  const { pieces, href } = step[side];
  const isSame = step.state === "same";
  const look = `${step.call ? "font-mono text-xs leading-5" : ""} ${isSame ? "line-clamp-2 text-muted" : "block whitespace-pre-wrap"}`;
  return (
    <div className={`wrap-anywhere ${isSame ? "md:col-span-2" : ""}`}>
      {!isSame && <p className="text-xs text-muted md:sr-only">{t(`compare.${side}`)}</p>}
      {pieces?.length ? (
        <Link view={view} to={href ?? ""} className={`hover:underline ${look}`}>
          <HighlightedExcerpt pieces={pieces} />
        </Link>
      ) : (
        <span className="text-muted italic">{t(pieces ? "compare.nothing" : "compare.notKept")}</span>
      )}
    </div>
  );
}

function ComparisonRunPicker({ view, task, comparison: { runs, other } }: Props): ReactNode {
  const { t, now } = view;
  if (runs.every(({ taskId }) => taskId === other?.taskId)) return null;
  return (
    <nav aria-label={t("compare.choose")} className="flex flex-wrap items-center gap-1.5">
      <span className="text-muted">{t("compare.choose")}</span>
      {runs.map(({ taskId, askedAt, outcome }) => (
        <Link
          key={taskId}
          view={view}
          to={links.compare(task.taskId, taskId)}
          title={t(`outcome.${outcome}`)}
          current={taskId === other?.taskId}
          className="button aria-[current]:border-accent aria-[current]:text-accent"
        >
          {t.moment(askedAt, now)}
        </Link>
      ))}
    </nav>
  );
}

/** Compares two runs of the same request or scheduled job step by step, and highlights the first difference. */
export function RunComparisonPane(props: Props): ReactNode {
  const { view, task, comparison } = props;
  const { t, now } = view;
  const { other, steps, cut } = comparison;
  if (!other) return <p className="p-4 text-sm text-muted">{t("compare.none")}</p>;
  const first = firstDifference(comparison);
  const heading = (side: "own" | "other", { askedAt, outcome }: typeof other): string =>
    [t(`compare.${side}`), t.moment(askedAt, now), t(`outcome.${outcome}`)].join(" · ");
  return (
    <div className="divide-y text-sm">
      <div className="space-y-2 p-4">
        <p className="text-base">{describeComparison(comparison, t)}</p>
        <ComparisonRunPicker {...props} />
        {cut && <Notice tone="warn">{t("compare.cut")}</Notice>}
      </div>
      <div className={`${COMPARISON_GRID_CLASSES} bg-sunken font-medium`}>
        <span className="md:col-start-2">{heading("own", task)}</span>
        <span>
          <Link view={view} to={links.task(other.taskId)}>
            {heading("other", other)}
          </Link>
          {other.conversationId !== task.conversationId && (
            <span className="block text-xs font-normal text-muted">{view.chatName?.(other.conversationId)}</span>
          )}
        </span>
      </div>
      {steps.map((step, index) => (
        <div
          key={index}
          data-first={step === first || undefined}
          className={`${COMPARISON_GRID_CLASSES} data-first:bg-warn-tint/50`}
        >
          <div className="flex flex-wrap content-start items-center gap-x-2 gap-y-1">
            <span className="font-medium">{formatComparedStepTitle(step, t)}</span>
            {step === first ? (
              <Badge tone="warn">{t("compare.firstMark")}</Badge>
            ) : (
              <span className="text-xs text-muted">{t(`compare.state.${step.state}`)}</span>
            )}
          </div>
          <ComparedStepCell view={view} step={step} side="own" />
          {step.state !== "same" && <ComparedStepCell view={view} step={step} side="other" />}
        </div>
      ))}
    </div>
  );
}
