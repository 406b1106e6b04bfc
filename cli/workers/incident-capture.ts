// A worker that captures an incident, or redacts an imported one, on behalf of the server or the monitor.
import { serveWorkerCalls } from "@/lib/base/workers";
import { Failure } from "@/lib/i18n/failure";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import type { ChildJob, ChildJobResult } from "@/lib/incidents/child-process";
import type { Incident } from "@/lib/incidents/format/incident";
import { redactIncident } from "@/lib/incidents/freeze";

function runCaptureJob(job: ChildJob): Promise<Incident> {
  if ("redact" in job) return redactIncident(job.redact, [], job.homes);
  const { locale, zone, taskIds, perishable, ...scope } = job.capture;
  return captureIncident({ ...scope, t: createTranslator(locale, zone) }, taskIds, perishable);
}

serveWorkerCalls(async (job: ChildJob): Promise<ChildJobResult> => {
  try {
    return { incident: await runCaptureJob(job) };
  } catch (error) {
    if (error instanceof Failure) return { failure: { ...error } };
    throw error;
  }
});
