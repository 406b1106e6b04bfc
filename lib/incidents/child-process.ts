// Runs captures and redaction in a child process. They can take seconds for a long task or a large import, which would
// block the server or the monitor.
import { MINUTE } from "@/lib/base/durations";
import { errorMessage } from "@/lib/base/text";
import { callWorkerInChildProcess } from "@/lib/base/workers";
import type { Home } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { readVolatileEvidence, type VolatileEvidence } from "./capture";
import type { Incident } from "./format/incident";

interface CaptureJobInput extends Omit<ServiceScope, "t">, Pick<Translator, "locale" | "zone"> {
  taskIds: string[];
  perishable: VolatileEvidence;
}

export type ChildJob = { capture: CaptureJobInput } | { redact: Incident; homes: Home[] };

export type ChildJobResult = { incident: Incident } | { failure: Pick<Failure, "kind" | "key" | "params"> };

/** Captures run one at a time, to bound memory. Imports have their own queue, so that they never delay a capture. */
const childJobQueues: Record<"capture" | "redact", Promise<unknown>> = {
  capture: Promise.resolve(),
  redact: Promise.resolve(),
};

async function queueChildJob(job: ChildJob, toError: (cause: string) => Error): Promise<Incident> {
  const kind = "redact" in job ? "redact" : "capture";
  const timeout = kind === "redact" ? MINUTE : undefined;
  const turn = childJobQueues[kind].then(() =>
    callWorkerInChildProcess<ChildJobResult>("incident-capture", job, { timeout }),
  );
  childJobQueues[kind] = turn.catch(() => undefined);
  const outcome = await turn.catch((error) => Promise.reject(toError(errorMessage(error))));
  if ("incident" in outcome) return outcome.incident;
  throw new Failure(outcome.failure.kind, outcome.failure.key, outcome.failure.params);
}

/**
 * Runs `captureIncident` in a child process. Files that a restart would overwrite are read before the first `await`.
 */
export async function captureIncidentInChildProcess(
  scope: ServiceScope,
  taskIds: string[],
  perishable?: VolatileEvidence,
): Promise<Incident> {
  const { home, adapter, now, stated, t } = scope;
  const capture = { home, adapter, now, stated, locale: t.locale, zone: t.zone, taskIds };
  return queueChildJob(
    { capture: { ...capture, perishable: perishable ?? readVolatileEvidence(scope) } },
    (cause) => new Error(cause),
  );
}

/** Runs `redactIncident` on an imported incident, in a child process. */
export const redactIncidentInChildProcess = (incident: Incident, homes: Home[]): Promise<Incident> =>
  queueChildJob(
    { redact: incident, homes },
    (cause) => new Failure("too-large", "incidents.error.redaction", { cause }),
  );
