import { exitOutcome } from "../../outcomes/run";
import { isExit } from "../../records";
import { cite, type Rule, restartStep, say, timePhraseValue } from "../rule";
import { serviceStateProblem } from "./state";

/** Reports a recorded exit other than a crash. If the process still exists, reports that the stop is stuck. */
export const serviceStopped: Rule = (c) => {
  const { latest, run, process } = c;
  if (!latest || !isExit(latest)) return null;
  const values = { time: timePhraseValue(latest.at), signal: latest.signal ?? "none" };
  if (run?.end.kind === "exit" && run.end.lingers) {
    const command = process.serve ? `kill -KILL ${process.serve.pid}` : undefined;
    return serviceStateProblem(c, "stuck-stopping", {
      title: say("stuck-stopping.title"),
      detail: say("stuck-stopping.detail", values),
      steps: [{ text: say("step.lingering"), command }, restartStep(c)],
    });
  }
  if (c.state !== "down") return null;
  const outcome = exitOutcome(latest);
  const code = outcome === "stopped" ? "stopped" : outcome === "quit" ? "adapter-stopped" : "exit-unknown";
  return serviceStateProblem(c, code, {
    certainty: code === "exit-unknown" ? "unknown" : latest.phase === "crashed" ? "inferred" : "recorded",
    title: say(`${code}.title`),
    detail: say(`${code}.detail`, values),
    steps: [restartStep(c)],
  });
};

/**
 * Reports a service that is down for an unknown reason, because there is no status file to say how its last run ended.
 */
export const downForUnknownReasonRule: Rule = (c) => {
  const exit = c.exits.at(-1);
  return (
    c.state === "down" &&
    serviceStateProblem(c, "exit-unknown", {
      ...{ certainty: "unknown", since: null },
      title: say("exit-unknown.title"),
      detail: [
        say("exit-unknown.noStatus", { state: c.status.state }),
        exit && say("exit-unknown.earlier", { how: say(`run.${exitOutcome(exit)}`), time: timePhraseValue(exit.at) }),
      ],
      evidence: [cite.source(c.files.status), cite.process(c)],
      steps: [restartStep(c)],
    })
  );
};
