// The teammate's copy: the incident, less what its owner holds back. The preview, the links and the files are made
// from nothing else.
import { LRUCache } from "lru-cache";
import { withAliases, withoutPersonalData } from "./aliases";
import { type Incident, mapValues } from "./format/incident";
import { removeExcluded } from "./leave-out";
import { withoutHiddenCallData } from "./listed-calls";
import { withoutFingerprints } from "./masks";
import type { Sharing } from "./sharing";
import { getIncident, readIncidentVersion } from "./store";
import { hideSuspects, type Suspect } from "./suspects";
import { withoutContent } from "./withhold";

export interface SharedCopy {
  copy: Incident;
  /** The suspected secrets, in clear text. Only the owner may see this list. */
  suspects: Suspect[];
}

/** Removes the suggested next steps, which only the owner can act on. */
function withoutSteps(incident: Incident): Incident {
  if (incident.kind === "hermit") {
    const attention = incident.evidence.attention.map((item) => ({ ...item, nextSteps: [] }));
    return { ...incident, evidence: { ...incident.evidence, attention, nextSteps: [] } };
  }
  const { verdict, findings } = incident.evidence;
  const bare = { verdict: { ...verdict, steps: [] }, findings: findings.map((one) => ({ ...one, steps: [] })) };
  return { ...incident, evidence: { ...incident.evidence, ...bare } };
}

export function buildSharedCopy(incident: Incident, sharing: Sharing): SharedCopy {
  const before = incident.withheld;
  let copy = withoutSteps(withoutFingerprints(incident));
  if (copy.kind === "hermit" && sharing.leftOut.length > 0) copy = removeExcluded(copy, sharing.leftOut);
  // Drop each quoted value's `source`: no page shows it, so no shared copy should hold it.
  copy = mapValues(withoutContent(copy, sharing), ({ kind, text }) => ({ kind, text }));
  if (copy.kind === "hermit") {
    const tasks = withoutHiddenCallData(copy.evidence.tasks, sharing.withoutListedChanges);
    copy = { ...copy, evidence: { ...copy.evidence, tasks } };
  }
  const { suspects, ...hidden } = hideSuspects(copy, incident, sharing);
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
