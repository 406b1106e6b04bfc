import { sha256 } from "@/lib/base/hash";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import { oneLine } from "@/lib/base/text";
import { type Home, isHomeGone } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { MAX_PROBLEM_NOTE_LENGTH } from "@/lib/store/problem-notes";
import { describeChangesSinceCapture } from "./changes";
import { type IncidentChat, listChats } from "./chats";
import { TITLE_AND_NOTES_LIMITS } from "./edits";
import { canResolveByHand } from "./ending";
import type { HermitEvidence, Incident, TranslatedIncident } from "./format/incident";
import { incidentTitle } from "./heading";
import { translateIncident } from "./in-language";
import { getShareLinks, LINK_LIFETIME_DAYS, type ShareLink } from "./links";
import { MASK_LENGTH_LIMITS, withoutFingerprints } from "./masks";
import { listMaskedSecrets, type MaskedSecret } from "./review";
import { type IncidentRow, listIncidentRows } from "./rows";
import type { SharingSettings } from "./sharing";
import { AUTOMATIC_INCIDENT_RETENTION, findIncidentHome, getIncident, readIncidentVersion } from "./store";
import type { SuspectedSecret } from "./suspects";
import { getSharedCopy } from "./teammate-copy";

const MAX_MASKED_SECRETS_LISTED = 100;
const MAX_SUSPECTED_SECRETS_LISTED = 200;
const MAX_ADDABLE_TASKS = 50;

export interface IncidentPage {
  id: string;
  incident: TranslatedIncident;
  imported: boolean;
  /** The URL of the page for the incident's problem. Null unless this console serves the incident's home. */
  problem: string | null;
  /** The name of the incident's home. Null unless this console serves that home. */
  home: string | null;
  /** Whether the owner may mark the incident as resolved, or undo that. */
  canResolveByHand: boolean;
  /** Sentences that say what has changed in the home since the capture. Null for an imported or Collie incident. */
  changes: string[] | null;
  /** The home's newest tasks that are not yet in the incident. Null if no task can be added. */
  otherTasks: { id: string; title: string }[] | null;
  /** The retention limits, if this is an automatic incident that may still be deleted. */
  automatic: typeof AUTOMATIC_INCIDENT_RETENTION | null;
  limits: typeof TITLE_AND_NOTES_LIMITS & { fix: number };
}

function listAddableTasks(home: Home, { tasks }: HermitEvidence): IncidentPage["otherTasks"] {
  if (isHomeGone(home)) return null;
  const held = new Set(tasks.map(({ exchange }) => exchange.taskId));
  const newest = valueOr(
    readLedger(home, (ledger) => getTaskPage(ledger, {}, MAX_ADDABLE_TASKS).rows),
    null,
  );
  return (
    newest?.flatMap(({ id, goal }) => (held.has(id) ? [] : { id, title: oneLine(withoutMarkup(goal), 80) })) ?? null
  );
}

/** Returns the data for the owner's view of an incident. `homes` are the homes that this console serves. */
export function getIncidentPage(id: string, homes: Home[], t: Translator): IncidentPage {
  const kept = getIncident(id);
  const [incident, home] = [
    translateIncident(withoutFingerprints(kept.incident), t.locale),
    findIncidentHome(kept, homes),
  ];
  const served = home && homes.includes(home) && !isHomeGone(home) ? home : null;
  const problemId = kept.incident.tracking?.problemId;
  const page = {
    id,
    incident,
    imported: kept.incident.imported !== null,
    problem: served && problemId ? links.problem(problemId) : null,
    home: served?.name ?? null,
    canResolveByHand: canResolveByHand(kept, homes, Date.now()),
    changes: null,
    otherTasks: null,
    automatic: kept.automatic ? AUTOMATIC_INCIDENT_RETENTION : null,
    limits: { ...TITLE_AND_NOTES_LIMITS, fix: MAX_PROBLEM_NOTE_LENGTH },
  };
  if (!home || incident.kind !== "hermit") return page;
  return {
    ...page,
    changes: describeChangesSinceCapture(incident.evidence, home, t),
    otherTasks: listAddableTasks(home, incident.evidence),
  };
}

export interface SharePage {
  id: string;
  title: string;
  links: (ShareLink & { url: string; state: "open" | "expired" | "revoked" })[];
  /** The evidence row that the page scrolls to when a share link is opened. Null if no row was chosen. */
  row: IncidentRow | null;
  sharing: SharingSettings;
  /** The content that was already withheld from this incident before it was imported. */
  withheld: Incident["withheld"];
  /**
   * The chats and jobs that the owner can leave out when sharing. Empty if the incident is about Collie, or holds just
   * one task.
   */
  chats: IncidentChat[];
  masked: MaskedSecret[];
  maskedCount: number;
  suspects: { listed: SuspectedSecret[]; count: number };
  /** A hash that changes whenever the copy of the incident that teammates see changes. */
  copyVersion: string;
  limits: { days: typeof LINK_LIFETIME_DAYS; mask: typeof MASK_LENGTH_LIMITS };
}

/** Hashes everything on an incident's share page, so that a browser tab can detect changes made in another tab. */
export const readSharePageHash = (id: string): string =>
  sha256(readIncidentVersion(id) + JSON.stringify(getShareLinks(id)));

/**
 * Returns the data for an incident's share page. Each share link starts with the URL `base`. If `anchor` is given, the
 * links also scroll to the evidence row with that HTML id.
 */
export function getSharePage(id: string, base: string, t: Translator, anchor?: string): SharePage {
  const { incident, sharing } = getIncident(id);
  const { copy, suspects, version: copyVersion } = getSharedCopy(id);
  const row = anchor
    ? listIncidentRows(translateIncident(copy, t.locale), t).find((row) => row.anchor === anchor)
    : null;
  if (row === undefined) throw new Failure("bad-input", "incidents.error.row");
  const guessed = new Set(suspects.map(({ placeholder }) => placeholder));
  for (const { placeholder } of incident.masked) guessed.delete(placeholder);
  const masked = listMaskedSecrets(copy).filter(({ placeholder }) => !guessed.has(placeholder));
  const isOneTask = incident.kind === "hermit" && incident.evidence.tasksOnly && incident.evidence.tasks.length === 1;
  return {
    id,
    title: incidentTitle(incident, t),
    links: getShareLinks(id).map((link) => ({
      ...link,
      url: base + links.share(link.token) + (row ? `#${row.anchor}` : ""),
      state: link.revokedAt !== null ? "revoked" : link.expiresAt > Date.now() ? "open" : "expired",
    })),
    row,
    sharing,
    withheld: incident.withheld,
    masked: masked.slice(0, MAX_MASKED_SECRETS_LISTED),
    maskedCount: masked.length,
    suspects: { listed: suspects.slice(0, MAX_SUSPECTED_SECRETS_LISTED), count: suspects.length },
    chats: incident.kind === "hermit" && !isOneTask ? listChats(incident.evidence, sharing.leftOut, t.locale) : [],
    copyVersion,
    limits: { days: LINK_LIFETIME_DAYS, mask: MASK_LENGTH_LIMITS },
  };
}
