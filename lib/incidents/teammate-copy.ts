// The teammate's copy: the incident, less what its owner holds back. The preview, the links and the files are made
// from nothing else.
import { LRUCache } from "lru-cache";
import { createTranslator } from "@/lib/i18n/translator";
import { withAliases, withoutPersonalData } from "./aliases";
import { withoutLostExcerpts } from "./excerpts";
import type { Incident } from "./format/incident";
import { withoutLeftOut } from "./leave-out";
import { withoutUnshown } from "./listed-calls";
import { withoutFingerprints } from "./masks";
import type { Sharing } from "./sharing";
import { getIncident, keepForGood, readVersion } from "./store";
import { hideSuspects, type Suspect } from "./suspects";
import { withoutContent } from "./withhold";

export interface Reduced {
  copy: Incident;
  /** For the owner alone. */
  suspects: Suspect[];
}

export function reduceIncident(incident: Incident, sharing: Sharing): Reduced {
  const t = createTranslator(incident.locale, incident.zone);
  const before = incident.withheld;
  let copy = withoutFingerprints(incident);
  if (copy.kind === "hermit" && sharing.leftOut.length > 0) copy = withoutLeftOut(copy, sharing.leftOut, t);
  copy = withoutContent(copy, sharing, t);
  if (copy.kind === "hermit" && incident.kind === "hermit") {
    copy = withoutLostExcerpts(copy, incident, t("incidents.leftOut"));
    const tasks = withoutUnshown(copy.evidence.tasks, sharing.withoutListedChanges);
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

const recent = new LRUCache<string, Reduced & { version: string }>({ max: 2 });

/** A stored incident as it is shared at this moment. It is reduced again only once it or a choice has changed. */
export function getReduced(id: string): Reduced & { version: string } {
  const version = readVersion(id);
  const cached = recent.get(id);
  if (cached?.version === version) return cached;
  const { incident, sharing } = getIncident(id);
  const reduced = { ...reduceIncident(incident, sharing), version };
  recent.set(id, reduced);
  return reduced;
}

/** An automatic incident of which a copy has been made is never pruned. */
export function getTeammateCopy(id: string): Incident {
  keepForGood(id);
  return getReduced(id).copy;
}
