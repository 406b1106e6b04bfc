// Builds the shared copy of an incident, without the content that its owner withholds. The preview, share links and
// exported files are all made from this copy only.
import { LRUCache } from "lru-cache";
import { withAliases, withoutPersonalData } from "./aliases";
import { type Incident, mapQuotedValues } from "./format/incident";
import { removeExcludedChatsAndTasks } from "./leave-out";
import { withoutHiddenCallData } from "./listed-calls";
import { withoutFingerprints } from "./masks";
import type { SharingSettings } from "./sharing";
import { getIncident, readIncidentVersion } from "./store";
import { hideSuspectedSecrets, type SuspectedSecret } from "./suspects";
import { withoutWithheldContent } from "./withhold";

export interface SharedCopy {
  copy: Incident;
  /** The suspected secrets, in clear text. Only the owner may see this list. */
  suspects: SuspectedSecret[];
}

/** Removes the suggested next steps, which only the owner can act on. */
function withoutNextSteps(incident: Incident): Incident {
  if (incident.kind === "hermit") {
    const attention = incident.evidence.attention.map((item) => ({ ...item, nextSteps: [] }));
    return { ...incident, evidence: { ...incident.evidence, attention, nextSteps: [] } };
  }
  const { verdict, findings } = incident.evidence;
  const bare = { verdict: { ...verdict, steps: [] }, findings: findings.map((one) => ({ ...one, steps: [] })) };
  return { ...incident, evidence: { ...incident.evidence, ...bare } };
}

export function buildSharedCopy(incident: Incident, sharing: SharingSettings): SharedCopy {
  const before = incident.withheld;
  let copy = withoutNextSteps(withoutFingerprints(incident));
  if (copy.kind === "hermit" && sharing.leftOut.length > 0) copy = removeExcludedChatsAndTasks(copy, sharing.leftOut);
  // A value quoted in a sentence may carry the text that it was taken from, in `source`. No page shows that text, so
  // drop it from the shared copy.
  copy = mapQuotedValues(withoutWithheldContent(copy, sharing), ({ kind, text }) => ({ kind, text }));
  if (copy.kind === "hermit") {
    const tasks = withoutHiddenCallData(copy.evidence.tasks, sharing.withoutListedChanges);
    copy = { ...copy, evidence: { ...copy.evidence, tasks } };
  }
  const { suspects, ...hidden } = hideSuspectedSecrets(copy, incident, sharing);
  copy = sharing.aliases && !before.aliases ? withAliases(hidden.copy) : hidden.copy;
  const withoutPersonal = sharing.withoutPersonal || sharing.aliases;
  if (withoutPersonal) copy = withoutPersonalData(copy, incident);
  const withheld = {
    withoutMessages: before.withoutMessages || sharing.withoutMessages,
    withoutOutput: before.withoutOutput || sharing.withoutOutput,
    aliases: before.aliases || sharing.aliases,
    withoutPersonal: before.withoutPersonal || withoutPersonal,
    leftOut: before.leftOut || sharing.leftOut.length > 0,
  };
  return { copy: { ...copy, withheld }, suspects };
}

const sharedCopyCache = new LRUCache<string, SharedCopy & { version: string }>({ max: 2 });

/** The copy of a stored incident that teammates see. It is cached until the incident or its sharing choices change. */
export function getSharedCopy(id: string): SharedCopy & { version: string } {
  const version = readIncidentVersion(id);
  const cached = sharedCopyCache.get(id);
  if (cached?.version === version) return cached;
  const { incident, sharing } = getIncident(id);
  const reduced = { ...buildSharedCopy(incident, sharing), version };
  sharedCopyCache.set(id, reduced);
  return reduced;
}

export const getTeammateCopy = (id: string): Incident => getSharedCopy(id).copy;
