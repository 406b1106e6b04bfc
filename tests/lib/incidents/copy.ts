import { translateIncident } from "@/lib/incidents/in-language";
import { DEFAULT_SHARING } from "@/lib/incidents/sharing";
import { buildSharedCopy } from "@/lib/incidents/teammate-copy";

/** The teammate's copy under the defaults, and these choices. */
export const teammateCopy = (incident, choices = {}) =>
  buildSharedCopy(incident, { ...DEFAULT_SHARING, ...choices }).copy;

/** All that a format 1 file says, where format 2 has it, less what only helped to find its quotations or was said twice. */
export function contentOf({ version: _, evidence: { quotes: __, rewordings: ___, ...evidence }, ...rest }) {
  const isVerdict = ({ subject, code }) => subject.id === evidence.adapter && code === evidence.verdict.code;
  if (evidence.attention) evidence.attention = evidence.attention.filter((item) => !isVerdict(item));
  if (evidence.rows) evidence.rows = evidence.rows.map(({ steps: _, ...row }) => row);
  for (const task of evidence.tasks ?? []) {
    // Hermit calls every approver "user", which names nobody.
    for (const event of [task.background, ...task.calls].flatMap((part) => part?.events ?? []))
      if (event.type.startsWith("approval.") && event.detail === "user") event.detail = null;
    const { cutOffAt, ...background } = task.background ?? {};
    Object.assign(task, { background, exchange: { ...task.exchange, ...(cutOffAt !== undefined && { cutOffAt }) } });
  }
  return { ...rest, evidence };
}

export const inOwnLanguage = (incident) => translateIncident(incident, incident.locale);
