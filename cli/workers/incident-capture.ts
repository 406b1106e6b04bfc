// Captures one incident, or redacts one import, for a server or a monitor.
import { once } from "node:events";
import { causeOf } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import type { Job, Outcome } from "@/lib/incidents/child-process";
import type { Incident } from "@/lib/incidents/format/incident";
import { redactIncident } from "@/lib/incidents/freeze";

// Leaving through `exit` removes any private copy of the ledger.
for (const ending of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(ending, () => process.exit());

function run(job: Job): Promise<Incident> {
  if ("redact" in job) return redactIncident(job.redact, [], job.homes);
  const { locale, zone, taskIds, perishable, ...scope } = job.capture;
  return captureIncident({ ...scope, t: createTranslator(locale, zone) }, taskIds, perishable);
}

const [job] = (await once(process, "message")) as [Job];
const outcome: Outcome = await run(job).then(
  (incident) => ({ incident }),
  (error) => (error instanceof Failure ? { failure: { ...error } } : { cause: causeOf(error) }),
);
process.send?.(outcome, () => process.exit());
