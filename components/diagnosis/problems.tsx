import type { ReactNode } from "react";
import type { Tone } from "@/components/kit/badge";
import { Collapsible } from "@/components/kit/fold";
import { Panel } from "@/components/kit/layout";
import { ToneIcon } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { api } from "@/lib/base/links";
import type { ProblemSeverity } from "@/lib/diagnosis/problems/problem";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { EvidenceLinks, NextSteps } from "./findings";
import { TextWithNoWrapPhrases } from "./prose";

/** The fields of a problem that a list shows. Problems stored in an incident have these fields too. */
export type ListedProblem = Pick<
  WordedProblem,
  "id" | "code" | "severity" | "title" | "detail" | "since" | "under" | "evidence" | "nextSteps"
> &
  Partial<Pick<WordedProblem, "certainty" | "error" | "until" | "revision">>;

const SEVERITY_TONES: Record<ProblemSeverity, Tone> = { down: "bad", owed: "bad", risk: "warn", note: "neutral" };

/** How many problems are shown before the rest are collapsed, so that the list does not fill the verdict page. */
const MAX_PROBLEMS_BEFORE_COLLAPSE = 5;

export function DismissButton({
  view,
  problem,
  undo = false,
}: {
  view: View;
  problem: ListedProblem;
  undo?: boolean;
}): ReactNode {
  const { t } = view;
  if (view.frozen || problem.severity === "note") return null;
  return (
    <form method="post" action={view.href(api.dismissals)} className="ml-auto w-fit">
      <input type="hidden" name="id" value={problem.id} />
      {!undo && <input type="hidden" name="revision" value={problem.revision} />}
      <button
        type="submit"
        className="button h-6 px-2 text-xs font-normal text-muted"
        title={undo ? undefined : t("attention.dismiss.hint")}
      >
        {t(undo ? "attention.restore" : "attention.dismiss")}
      </button>
    </form>
  );
}

export const CollapsedRawError = ({ view, error }: { view: View; error: string | null | undefined }): ReactNode =>
  error && (
    <Collapsible title={view.t("problems.raw")}>
      <pre className="rounded-md bg-sunken p-2 text-xs whitespace-pre-wrap wrap-anywhere">{error}</pre>
    </Collapsible>
  );

interface Props {
  view: View;
  /** The problems to list. If one of them was caused by another, it is shown nested under its cause. */
  problems: ListedProblem[];
  undo?: boolean;
}

/** One problem, as a title that expands to its details. In an incident, which may be printed, it starts expanded. */
function ProblemListItem({ view, problem, problems, undo }: Props & { problem: ListedProblem }): ReactNode {
  const { t, now } = view;
  const { id, code, severity, title, detail, since, until, certainty = "recorded", evidence, nextSteps } = problem;
  const time = (at: string): { time: string } => ({ time: t.moment(Date.parse(at), now) });
  const consequences = problems.filter(({ under }) => under === id);
  const facts = [
    until ? t("problems.over", time(until)) : since && t("attention.since", time(since)),
    consequences.length > 0 && t("attention.causes", { count: consequences.length }),
  ];
  return (
    <li data-problem={code}>
      <details data-row open={view.frozen} className="open:bg-transparent! [&[open]>summary>i:last-child]:rotate-90">
        <summary className="flex list-none gap-2.5 px-4 py-2 -outline-offset-2">
          <ToneIcon tone={undo ? "neutral" : SEVERITY_TONES[severity]} label={t(`severity.${severity}`)} />
          <div className="min-w-0 grow">
            <h3 className="text-sm leading-5 font-medium wrap-anywhere">
              <TextWithNoWrapPhrases text={title} />
            </h3>
            <p className="text-xs text-muted tabular-nums">{facts.filter(Boolean).join(" · ")}</p>
          </div>
          <i aria-hidden className="icon-[ChevronRight] mt-0.5 size-4 shrink-0 text-muted" />
        </summary>
        <div className="space-y-2 px-4 pt-1 pb-3">
          {detail && (
            <p className="text-sm leading-5 text-muted wrap-anywhere">
              <TextWithNoWrapPhrases text={detail} />
            </p>
          )}
          <EvidenceLinks view={view} certainty={certainty} evidence={evidence} />
          <CollapsedRawError view={view} error={problem.error} />
          {!undo && severity !== "note" && <NextSteps view={view} steps={nextSteps} />}
          <CollapsedSecondaryProblems view={view} problems={consequences} undo={undo} />
          <DismissButton view={view} problem={problem} undo={undo} />
        </div>
      </details>
    </li>
  );
}

/** A collapsed list of the problems that were caused by another problem. */
export const CollapsedSecondaryProblems = (props: Props): ReactNode =>
  props.problems.length > 0 && (
    <Collapsible title={props.view.t("attention.caused", { count: props.problems.length })}>
      <div className="rounded-md border">
        <ProblemList {...props} />
      </div>
    </Collapsible>
  );

function ProblemList(props: Props): ReactNode {
  const { view, problems } = props;
  const ids = new Set(problems.map(({ id }) => id));
  const rows = problems
    .filter(({ under }) => !under || !ids.has(under))
    .map((problem) => <ProblemListItem key={problem.id} {...props} problem={problem} />);
  return (
    <>
      <ul className="divide-y">{rows.slice(0, MAX_PROBLEMS_BEFORE_COLLAPSE)}</ul>
      {rows.length > MAX_PROBLEMS_BEFORE_COLLAPSE && (
        <Collapsible
          title={view.t("attention.rest", { count: rows.length - MAX_PROBLEMS_BEFORE_COLLAPSE })}
          className="border-t py-1 [&>summary]:px-4"
        >
          <ul className="divide-y">{rows.slice(MAX_PROBLEMS_BEFORE_COLLAPSE)}</ul>
        </Collapsible>
      )}
    </>
  );
}

interface ProblemPanelProps extends Props {
  dismissed?: ListedProblem[];
  notes?: ListedProblem[];
}

/**
 * Lists the unresolved problems, except the one that the verdict reports. Dismissed problems, and those of severity
 * `note`, are in collapsed sections below.
 */
export function ProblemPanel({ view, problems, dismissed = [], notes = [] }: ProblemPanelProps): ReactNode {
  const { t } = view;
  const fold = (key: "attention.dismissed" | "problems.noteCount", folded: ListedProblem[]): ReactNode =>
    folded.length > 0 && (
      <Collapsible title={t(key, { count: folded.length })} className="py-1 not-first:border-t [&>summary]:px-4">
        <ProblemList view={view} problems={folded} undo={folded === dismissed} />
      </Collapsible>
    );
  if (problems.length + dismissed.length + notes.length === 0) return null;
  return (
    <Panel id="attention" title={problems.length > 0 && t("problems.others")} flush>
      {problems.length > 0 && <ProblemList view={view} problems={problems} />}
      {fold("attention.dismissed", dismissed)}
      {fold("problems.noteCount", notes)}
    </Panel>
  );
}
