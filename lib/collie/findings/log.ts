// Produces findings from what Collie's server has logged since it last started. The log does not say which agent failed
// or whether it recovered, so these findings describe past faults. A fault that an agent still has is skipped here,
// because the findings about that agent already report it.
import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { quotedText, say } from "@/lib/i18n/phrase";
import type { CollieEvidence } from "../evidence";
import type { LogLine } from "../log";
import type { FaultReason } from "../reasons";
import { createRemedyStep } from "../remedies";
import { findFirstAgentFault } from "./agent";
import { citeLogLine, createFinding, type UntranslatedFinding } from "./finding";

/**
 * When Collie fails to poll an agent, it usually logs the fault's code. For the faults listed here it logs a
 * description instead, so this maps each code to the text to look for in the log.
 */
const LOG_TEXT_BY_REASON: Partial<Record<FaultReason, string>> = {
  "socket-missing": "no socket at",
  "socket-unreadable": "cannot check",
  "connection-refused": "connection refused",
  timeout: "no answer within",
  "tls-refused": "tls refused",
  "dns-failed": "does not resolve",
  "unexpected-status": "answered ",
};

const FINDINGS_FOR_LOG_LINE_KINDS = [
  { mark: "hidden", code: "name-clash", severity: "warning" },
  { mark: "version", code: "version-refused", severity: "info" },
  { mark: "dropped", code: "items-dropped", severity: "info" },
] as const;

export function* serverLogFindings({ log, agents }: CollieEvidence): Iterable<UntranslatedFinding> {
  const current = agents.flatMap((agent) => [findFirstAgentFault(agent), agent.failed?.fault]).filter(isPresent);
  const isCurrent = ({ subject }: LogLine) =>
    current.some(({ code }) => subject.includes(LOG_TEXT_BY_REASON[code] ?? code));
  const polls = log.lines.filter(({ mark }) => mark === "poll");
  const latest = polls.at(-1);
  const told: LogLine[] = [];
  for (const code of ["socket-not-private", "token-refused"] as const) {
    const line = polls.findLast(({ subject }) => subject.startsWith(`${code}:`));
    if (!line || isCurrent(line)) continue;
    told.push(line);
    // A past fault is only `info`, unless the latest failure was a refused token. That stays a warning, because
    // Collie's server keeps using the same token until it restarts, whereas it checks a socket's path on every request.
    const severity = code === "token-refused" && line === latest ? "warning" : "info";
    const text = say(`collie.finding.earlier.${code}`, { reason: quotedText(line.subject, 600) });
    yield createFinding(
      code,
      [severity, "recorded"],
      text,
      citeLogLine(line),
      createRemedyStep(`collie.step.earlier.${code}`),
    );
  }
  for (const { mark, code, severity } of FINDINGS_FOR_LOG_LINE_KINDS) {
    if (mark === "version" && current.some(({ detail }) => detail.key === "collie.detail.incompatible")) continue;
    const lines = log.lines.filter((line) => line.mark === mark);
    const last = lines.at(-1);
    const text = say(`collie.finding.${mark}`, { subject: uniq(lines.map(({ subject }) => subject)).join(", ") });
    if (last)
      yield createFinding(
        code,
        [severity, "recorded"],
        text,
        citeLogLine(last),
        createRemedyStep(`collie.step.${mark}`),
      );
  }
  if (latest && !told.includes(latest) && !isCurrent(latest)) {
    const text = say("collie.finding.flipped", { reason: quotedText(latest.subject, 600) });
    yield createFinding("flipped", ["info", "recorded"], text, citeLogLine(latest));
  }
}
