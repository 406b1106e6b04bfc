import { DEFAULT_SHARING } from "@/lib/incidents/sharing";
import { reduceIncident } from "@/lib/incidents/teammate-copy";

/** The teammate's copy under the defaults, and these choices. */
export const teammateCopy = (incident, choices = {}) =>
  reduceIncident(incident, { ...DEFAULT_SHARING, ...choices }).copy;
