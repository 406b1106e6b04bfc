import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/kit/badge";
import { Fold } from "@/components/kit/fold";
import { Panel } from "@/components/kit/layout";
import type { View } from "@/components/view";
import type { ProblemSeverity } from "@/lib/diagnosis/problems/problem";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { Basis, NextSteps } from "./findings";

/** What a list needs of a problem, which an incident keeps too. */
export type ListedProblem = Pick<
  WordedProblem,
  "id" | "code" | "severity" | "title" | "detail" | "since" | "under" | "evidence" | "nextSteps"
> &
  Partial<Pick<WordedProblem, "certainty" | "error" | "until" | "revision">>;

const SEVERITY_TONES: Record<ProblemSeverity, Tone> = { down: "bad", owed: "bad", risk: "warn", note: "neutral" };

/** More than these would push the rest of the first screen out of sight. */
const UNFOLDED = 5;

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
    <form method="post" action={view.href("/api/status/dismissals")} className="ml-auto">
      <input type="hidden" name="id" value={problem.id} />
      {!undo && <input type="hidden" name="revision" value={problem.revision} />}
      <button type="submit" className="button button-quiet" title={undo ? undefined : t("attention.dismiss.hint")}>
        {t(undo ? "attention.restore" : "attention.dismiss")}
      </button>
    </form>
  );
}

export const RawError = ({ view, error }: { view: View; error: string | null | undefined }): ReactNode =>
  error && (
    <Fold title={view.t("problems.raw")}>
      <pre className="rounded-md bg-sunken p-2 text-xs whitespace-pre-wrap wrap-anywhere">{error}</pre>
    </Fold>
  );

interface Props {
  view: View;
  /** One that follows from another in the list is nested under it. */
  problems: ListedProblem[];
  undo?: boolean;
}

function Row({ view, problem, problems, undo }: Props & { problem: ListedProblem }): ReactNode {
  const { t, now } = view;
  const { id, code, severity, title, detail, since, until, certainty = "recorded", evidence, nextSteps } = problem;
  const time = (at: string): { time: string } => ({ time: t.moment(Date.parse(at), now) });
  return (
    <li data-problem={code} className="space-y-1.5 px-4 py-2.5">
      <div className="flex flex-wrap items-baseline gap-x-2">
        {severity !== "note" && (
          <Badge tone={undo ? "neutral" : SEVERITY_TONES[severity]}>{t(`severity.${severity}`)}</Badge>
        )}
        <h3 className="min-w-0 text-sm font-semibold wrap-anywhere">{title}</h3>
        <span className="text-xs text-muted tabular-nums">
          {until ? t("problems.over", time(until)) : since && t("attention.since", time(since))}
        </span>
        <DismissButton view={view} problem={problem} undo={undo} />
      </div>
      {detail && <p className="text-sm leading-5 text-muted wrap-anywhere">{detail}</p>}
      <RawError view={view} error={problem.error} />
      <Basis view={view} certainty={certainty} evidence={evidence} />
      {!undo && severity !== "note" && <NextSteps view={view} steps={nextSteps} />}
      <Consequences view={view} problems={problems.filter(({ under }) => under === id)} undo={undo} />
    </li>
  );
}

/** The problems that follow from one cause. */
export const Consequences = (props: Props): ReactNode =>
  props.problems.length > 0 && (
    <Fold title={props.view.t("attention.caused", { count: props.problems.length })}>
      <div className="rounded-md border">
        <List {...props} />
      </div>
    </Fold>
  );

function List(props: Props): ReactNode {
  const { view, problems } = props;
  const ids = new Set(problems.map(({ id }) => id));
  const rows = problems
    .filter(({ under }) => !under || !ids.has(under))
    .map((problem) => <Row key={problem.id} {...props} problem={problem} />);
  return (
    <>
      <ul className="divide-y">{rows.slice(0, UNFOLDED)}</ul>
      {rows.length > UNFOLDED && (
        <Fold
          title={view.t("attention.rest", { count: rows.length - UNFOLDED })}
          className="border-t py-1 [&>summary]:px-4"
        >
          <ul className="divide-y">{rows.slice(UNFOLDED)}</ul>
        </Fold>
      )}
    </>
  );
}

export function ProblemPanel({
  id,
  title,
  dismissed = [],
  ...props
}: Props & { id: string; title: string; dismissed?: ListedProblem[] }): ReactNode {
  const { view, problems } = props;
  const fold = dismissed.length > 0 && (
    <Fold
      title={view.t("attention.dismissed", { count: dismissed.length })}
      className="py-1 not-first:border-t [&>summary]:px-4"
    >
      <List view={view} problems={dismissed} undo />
    </Fold>
  );
  if (problems.length === 0) return fold && <Panel flush>{fold}</Panel>;
  return (
    <Panel id={id} title={title} flush>
      <List {...props} />
      {fold}
    </Panel>
  );
}
