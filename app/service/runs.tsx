import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { RunBadge } from "@/components/exchange/badges";
import { Time } from "@/components/kit/link";
import { Traceback } from "@/components/service/traceback";
import type { View } from "@/components/view";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { crashError } from "@/lib/diagnosis/records";
import type { Run } from "@/lib/diagnosis/runs";
import { deathWindow } from "@/lib/diagnosis/runs";
import { word } from "@/lib/i18n/word";

/** What there is to say of a run's end beyond its outcome. */
function endText({ t, now }: View, run: Run): string | null {
  const { end, upUntil } = run;
  if (end.kind === "running") return null;
  if (end.kind === "unverified") return t("run.lastSign", { time: t.moment(upUntil, now) });
  if (end.kind === "unrecorded") return word(deathWindow(now, run), { t, now });
  const { signal, exception, detail } = end.record;
  return exception ? (runOutcome(run) === "stopped" ? null : crashError(end.record)) : (signal ?? detail);
}

function Line({ view, run, folds }: { view: View; run: Run; folds: boolean }): ReactNode {
  const { t, now } = view;
  const text = endText(view, run);
  const length = t.duration(run.upUntil - run.upFrom);
  const exact = run.startedAt !== null && (run.end.kind === "exit" || run.end.kind === "running");
  return (
    <>
      <ChevronRight
        aria-hidden
        className={`size-3.5 shrink-0 text-muted group-open:rotate-90 ${folds ? "" : "invisible"}`}
      />
      <span className="w-36 shrink-0 text-muted tabular-nums">
        {folds ? t.moment(run.upUntil, now) : <Time view={view} at={run.upUntil} />}
      </span>
      <span className="w-32 shrink-0">
        <RunBadge view={view} outcome={runOutcome(run)} />
      </span>
      <span className="w-0 grow basis-48 truncate" title={text ?? undefined}>
        {text}
      </span>
      <span className="text-xs whitespace-nowrap text-muted tabular-nums">
        {[
          run.upUntil > run.upFrom &&
            t(exact ? "run.ran" : "run.ranAtLeast", { length, time: t.moment(run.upFrom, now) }),
          run.pid && `PID ${run.pid}`,
        ]
          .filter(Boolean)
          .join(" · ")}
      </span>
    </>
  );
}

const LINE = "flex min-h-10 list-none flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2 text-sm -outline-offset-2";

/** Each run by how it ended, newest first. The newest crash is unfolded. */
export function Runs({ view, runs }: { view: View; runs: Run[] }): ReactNode {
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
                <summary className={LINE}>
                  <Line view={view} run={run} folds />
                </summary>
                <div className="px-4 pb-4 sm:pl-10">
                  <Traceback view={view} traceback={traceback} />
                </div>
              </details>
            ) : (
              <div data-row className={LINE}>
                <Line view={view} run={run} folds={false} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
