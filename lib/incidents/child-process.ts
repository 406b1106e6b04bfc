// Reading and redacting a long task or a large import takes seconds, so a server or a monitor leaves it to a child.
import { fork } from "node:child_process";
import { MINUTE } from "@/lib/base/durations";
import { workerFile } from "@/lib/base/package-root";
import type { Home } from "@/lib/hermit/homes";
import type { Scope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { type Perishable, readPerishable } from "./capture";
import type { Incident } from "./format/incident";

interface Capture extends Omit<Scope, "t">, Pick<Translator, "locale" | "zone"> {
  taskIds: string[];
  perishable: Perishable;
}

export type Job = { capture: Capture } | { redact: Incident; homes: Home[] };

export type Outcome =
  { incident: Incident } | { failure: Pick<Failure, "kind" | "key" | "params"> } | { cause: string };

function runChild(job: Job): Promise<Outcome> {
  const child = fork(workerFile("incident-capture"), {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    // Long outputs are read and dropped one after another. V8 would let them pile up.
    execArgv: ["--heap-growing-percent=25"],
    serialization: "advanced",
    ...("redact" in job && { timeout: MINUTE, killSignal: "SIGKILL" }),
  });
  let outcome: Outcome | undefined;
  return new Promise((resolve, reject) => {
    child.on("message", (message: Outcome) => {
      outcome = message;
    });
    child.on("error", reject);
    child.on("close", (status, signal) => resolve(outcome ?? { cause: String(signal ?? status) }));
    child.send(job);
  });
}

/** One of each kind runs at a time: many faults at once take no more memory than one, and no import holds them up. */
const queues: Record<"capture" | "redact", Promise<unknown>> = {
  capture: Promise.resolve(),
  redact: Promise.resolve(),
};

async function runInTurn(job: Job, toError: (cause: string) => Error): Promise<Incident> {
  const kind = "redact" in job ? "redact" : "capture";
  const turn = queues[kind].then(() => runChild(job));
  queues[kind] = turn.catch(() => undefined);
  const outcome = await turn;
  if ("incident" in outcome) return outcome.incident;
  if ("cause" in outcome) throw toError(outcome.cause);
  throw new Failure(outcome.failure.kind, outcome.failure.key, outcome.failure.params);
}

/** As `captureIncident`. What a restart would overwrite is read here, before the first `await`. */
export async function captureInChild(scope: Scope, taskIds: string[], perishable?: Perishable): Promise<Incident> {
  const { home, adapter, now, stated, t } = scope;
  const capture = { home, adapter, now, stated, locale: t.locale, zone: t.zone, taskIds };
  return runInTurn(
    { capture: { ...capture, perishable: perishable ?? readPerishable(scope) } },
    (cause) => new Error(cause),
  );
}

/** As `redactIncident`, for an import. */
export const redactInChild = (incident: Incident, homes: Home[]): Promise<Incident> =>
  runInTurn({ redact: incident, homes }, (cause) => new Failure("too-large", "incidents.error.redaction", { cause }));
