import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/kit/badge";
import { Link } from "@/components/kit/link";
import { ToneIcon } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { IntegrityProblem, IntegrityReport } from "@/lib/integrity/result";

export const INTEGRITY_STATE_TONES: Record<IntegrityReport["state"], Tone> = {
  intact: "good",
  partial: "warn",
  deferred: "neutral",
  broken: "bad",
};

/**
 * The fields of an integrity check's result that views display. Each problem's `code` is left out of the type, because
 * an incident saved by an older release may hold codes that no longer exist.
 */
export type DisplayedIntegrity = Omit<IntegrityReport, "problems"> & { problems: Omit<IntegrityProblem, "code">[] };

interface Props {
  view: View;
  result: DisplayedIntegrity;
}

export function IntegrityBadge({ view, result }: Props): ReactNode {
  return <Badge tone={INTEGRITY_STATE_TONES[result.state]}>{view.t(`integrity.state.${result.state}`)}</Badge>;
}

type IntegrityProblemListProps = {
  view: View;
  result: Pick<DisplayedIntegrity, "problems" | "omitted">;
  withTasks?: boolean;
};

export function IntegrityProblemList({ view, result, withTasks }: IntegrityProblemListProps): ReactNode {
  return (
    <ul className="space-y-2 text-sm">
      {result.problems.map(({ taskId, text, href }, index) => (
        <li key={index} className="flex gap-2">
          <ToneIcon tone="bad" />
          <p className="min-w-0 wrap-anywhere">
            {text}{" "}
            <span className="inline-flex flex-wrap items-baseline gap-x-3">
              {!view.frozen && (
                <Link view={view} to={href}>
                  {view.t("integrity.openRecord")}
                </Link>
              )}
              {withTasks && taskId && (
                <Link view={view} to={links.task(taskId)} title={taskId}>
                  {view.t("cite.task")}
                </Link>
              )}
            </span>
          </p>
        </li>
      ))}
      {result.omitted > 0 && <li className="pl-6 text-muted">{view.t("integrity.omitted", { n: result.omitted })}</li>}
    </ul>
  );
}

/** Lists what the integrity check covered, what it could not check, and what such a check can never prove. */
export function IntegrityCoverage({ view, result }: Props): ReactNode {
  return (
    <div className="@container space-y-3 text-sm">
      <div className="grid gap-x-8 gap-y-3 @2xl:grid-cols-2">
        {(["checked", "unchecked"] as const).map(
          (list) =>
            result[list].length > 0 && (
              <div key={list} className="space-y-1.5">
                <h3 className="eyebrow">{view.t(`integrity.${list}`)}</h3>
                <ul className="space-y-1">
                  {result[list].map((line) => (
                    <li key={line} className="flex gap-2">
                      <ToneIcon tone={list === "checked" && result.state !== "broken" ? "good" : "neutral"} />
                      <span className="min-w-0 wrap-anywhere">{line}</span>
                    </li>
                  ))}
                </ul>
              </div>
            ),
        )}
      </div>
      <p className="text-muted">{result.caveat}</p>
    </div>
  );
}

export function ChainHeadHash({ view, result, head }: Props & { head: string }): ReactNode {
  return (
    <p className="text-sm text-muted">
      {view.t(result.state === "broken" ? "integrity.headBeforeBreak" : "integrity.head")}{" "}
      <code className="wrap-anywhere select-all">{head}</code>
    </p>
  );
}

const MAX_PROBLEMS_IN_NOTICE = 3;

/** Warns, on a page about a task or one of its records, that the task's evidence failed the integrity check. */
export function IntegrityProblemsNotice({
  view,
  problems,
}: {
  view: View;
  problems: DisplayedIntegrity["problems"];
}): ReactNode {
  if (problems.length === 0) return null;
  return (
    <div className="space-y-2 rounded-md bg-bad-tint px-3 py-2">
      <p className="text-sm font-medium">{view.t("actions.taskAltered")}</p>
      <IntegrityProblemList
        view={view}
        result={{
          problems: problems.slice(0, MAX_PROBLEMS_IN_NOTICE),
          omitted: Math.max(0, problems.length - MAX_PROBLEMS_IN_NOTICE),
        }}
      />
    </div>
  );
}
