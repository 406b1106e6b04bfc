import type { ReactNode } from "react";
import { RunOutcomeBadge } from "@/components/exchange/badges";
import { TimeLink } from "@/components/kit/link";
import { Traceback } from "@/components/service/traceback";
import type { View } from "@/components/view";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { crashRootCauseText } from "@/lib/diagnosis/records";
import type { Run } from "@/lib/diagnosis/runs";
import { describeWhenRunDied } from "@/lib/diagnosis/runs";
import { translatePhrase } from "@/lib/i18n/word";

/**
 * Describes how a run of the service ended, such as by a signal or an exception. Returns null if there is nothing to
 * add to the run's outcome.
 */
function describeRunEnd({ t, now }: View, run: Run): string | null {
  const { end, upUntil } = run;
  if (end.kind === "running") return t("run.how.running");
  const outcome = runOutcome(run);
  if (end.kind === "unverified") return t("run.lastSign", { time: t.moment(upUntil, now) });
  if (end.kind === "unrecorded")
    return t.sentences(
      outcome === "killed" && t("run.how.killed"),
      translatePhrase(describeWhenRunDied(now, run), { t, now }),
    );
  const { signal, exception, detail } = end.record;
  if (exception) return outcome === "stopped" ? null : crashRootCauseText(end.record);
  if (signal) return t("run.how.signal", { signal });
  return outcome === "quit" ? t("run.how.quit") : detail;
}

function RunSummaryLine({ view, run, folds }: { view: View; run: Run; folds: boolean }): ReactNode {
  const { t, now } = view;
  const text = describeRunEnd(view, run);
  const length = t.duration(run.upUntil - run.upFrom);
  const exact = run.startedAt !== null && (run.end.kind === "exit" || run.end.kind === "running");
  return (
    <>
      <span className="shrink-0 md:w-28">
        <RunOutcomeBadge view={view} outcome={runOutcome(run)} />
      </span>
      <span className="shrink-0 text-muted tabular-nums md:w-36">
        {folds ? t.moment(run.upUntil, now) : <TimeLink view={view} at={run.upUntil} />}
      </span>
      <span className="min-w-0 grow basis-full md:basis-0">
        <span className="line-clamp-3 wrap-anywhere" title={text ?? undefined}>
          {folds && (
            <i aria-hidden className="icon-[ChevronRight] mr-1 inline-block size-3.5 text-muted group-open:rotate-90" />
          )}
          {text}
        </span>
        <span className="block text-xs text-muted tabular-nums">
          {[
            run.upUntil > run.upFrom &&
              t(exact ? "run.ran" : "run.ranAtLeast", { length, time: t.moment(run.upFrom, now) }),
            run.pid && t("run.pid", { pid: String(run.pid) }),
          ]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </span>
    </>
  );
}

const RUN_LINE_CLASSES =
  "flex min-h-10 list-none flex-wrap items-baseline gap-x-3 gap-y-1 px-4 py-2 text-sm -outline-offset-2";

/** Lists the service's runs, newest first, with how each ended. The newest crash's traceback starts expanded. */
export function ServiceRunList({ view, runs }: { view: View; runs: Run[] }): ReactNode {
  const tracebacks = runs.map(
    (run) => (run.end.kind === "exit" && runOutcome(run) !== "stopped" && run.end.record.exception?.traceback) || null,
  );
  return (
    <ol className="divide-y">
      {runs.map((run, index) => {
        const traceback = tracebacks[index];
        return (
          <li key={`${run.pid} ${run.upFrom} ${index}`}>
            {traceback ? (
              <details
                data-row
                open={index < 2 && tracebacks.findIndex(Boolean) === index}
                className="group open:bg-transparent!"
              >
                <summary className={RUN_LINE_CLASSES}>
                  <RunSummaryLine view={view} run={run} folds />
                </summary>
                <div className="px-4 pb-4">
                  <Traceback view={view} traceback={traceback} />
                </div>
              </details>
            ) : (
              <div data-row className={RUN_LINE_CLASSES}>
                <RunSummaryLine view={view} run={run} folds={false} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
