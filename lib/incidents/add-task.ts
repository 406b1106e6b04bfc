import { canonicalId } from "@/lib/base/ids";
import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { createTranslator } from "@/lib/i18n/translator";
import { MAX_TASKS_PER_INCIDENT } from "./capture";
import { captureIncidentInChildProcess } from "./child-process";
import { type Incident, mapTexts } from "./format/incident";
import { createMaskApplier } from "./masks";
import { changeIncident, findIncidentHome, getIncident } from "./store";

/** Adds the task captured in `fresh` to `incident`. A secret that is masked in either one is masked in both. */
function withAddedTask(incident: Incident, fresh: Incident): Incident {
  if (incident.kind !== "hermit") return incident;
  const masks = incident.masked.filter(({ fingerprints }) => fingerprints);
  if (incident.masked.some(({ kind, fingerprints }) => kind === "custom" && !fingerprints)) {
    throw new Failure("bad-input", "incidents.error.olderMasks");
  }
  const masked = mapTexts(fresh, createMaskApplier(masks));
  if (masked.kind !== "hermit") return incident;
  const task = masked.evidence.tasks[0];
  const listed = new Set(incident.masked.map(({ placeholder }) => placeholder));
  const newMasks = fresh.masked.filter(({ placeholder }) => !listed.has(placeholder));
  const held = mapTexts(incident, createMaskApplier(newMasks));
  const { tasks, addedTasks, chats, chatNames } = held.evidence;
  if (!task || tasks.some(({ exchange }) => exchange.taskId === task.exchange.taskId)) return incident;
  if (tasks.length >= MAX_TASKS_PER_INCIDENT)
    throw new Failure("too-large", "incidents.error.tasks", { limit: MAX_TASKS_PER_INCIDENT });
  const { conversationId } = task.exchange;
  return {
    ...held,
    masked: [...held.masked, ...newMasks],
    evidence: {
      ...held.evidence,
      tasks: [...tasks, task],
      addedTasks: [...addedTasks, { index: tasks.length, at: fresh.capturedAt }],
      chats: chats.includes(conversationId) ? chats : [...chats, conversationId],
      chatNames: [...chatNames, ...masked.evidence.chatNames],
    },
  };
}

/**
 * Captures the task whose id is `typed` and adds it to the stored incident `id`. Returns the task's index in the
 * incident. The incident's home is looked up among `homes`, the homes that this console serves.
 */
export async function addTask(id: string, typed: string, homes: Home[]): Promise<number> {
  const kept = getIncident(id);
  const { kind, evidence, locale, zone } = kept.incident;
  const home = findIncidentHome(kept, homes);
  if (!home || kind !== "hermit") throw new Failure("bad-input", "incidents.error.noHome");
  const taskId = canonicalId(typed);
  if (!typed.trim()) throw new Failure("not-found", "error.notFound", { id: typed });
  const scope = { home, adapter: evidence.adapter, now: Date.now(), t: createTranslator(locale, zone) };
  const fresh = await captureIncidentInChildProcess(scope, [taskId]);
  const placeIn = (incident: Incident): number =>
    incident.kind === "hermit" ? incident.evidence.tasks.findIndex(({ exchange }) => exchange.taskId === taskId) : -1;
  return placeIn(changeIncident(id, ({ incident }) => ({ incident: withAddedTask(incident, fresh) })).incident);
}
