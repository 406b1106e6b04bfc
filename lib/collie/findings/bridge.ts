// Produces the findings about Collie's server itself: failures to start, faults in its files, and faults in its crew
// (the group of Collie servers that it is linked with).
import { HOUR } from "@/lib/base/durations";
import { quotedText, say, timePhraseValue } from "@/lib/i18n/phrase";
import { findSourcesFileFaults, isTooOldForLinkedServers, MIN_RELEASE_FOR_LINKED_SERVERS } from "../doctor";
import type { CollieEvidence } from "../evidence";
import { findLastLine } from "../loaded";
import { collieCommandStep, createRemedyStep } from "../remedies";
import { citeDoctorCheck, citeFile, citeLogLine, createFinding, type UntranslatedFinding } from "./finding";

const MAX_DAMAGED_FILE_FINDINGS = 20;

/** Yields findings that explain why Collie's server (the bridge) cannot start or is not running. */
export function* serverStartupFindings(evidence: CollieEvidence): Iterable<UntranslatedFinding> {
  const { log, folders } = evidence;
  const { broken, clash } = findSourcesFileFaults(evidence);
  const [fatal, stop] = [findLastLine(log, "fatal"), findLastLine(log, "stop")];
  const fatalForFile = fatal?.text.includes("sources.json") ? fatal : null;
  const [start, restart] = [collieCommandStep("start", folders), collieCommandStep("restart", folders)];
  const mistake = broken ?? clash;
  if (mistake) {
    const text = [say(fatalForFile ? "collie.finding.stopped" : "collie.finding.willStop"), mistake.detail];
    const cited = [citeDoctorCheck("sources"), ...citeLogLine(fatalForFile)];
    yield createFinding(broken ? "sources-typo" : "name-clash", ["error", "recorded"], text, cited, ...mistake.remedy);
  } else if (fatalForFile) {
    const code = /session.s own/.test(fatalForFile.text) ? "name-clash" : "sources-typo";
    const text = [
      say("collie.finding.fatal", { cause: quotedText(fatalForFile.subject, 600) }),
      say("collie.finding.validNow"),
    ];
    yield createFinding(code, ["error", "recorded"], text, citeLogLine(fatal), restart);
  } else if (fatal) {
    const text = say("collie.finding.fatal", { cause: quotedText(fatal.subject, 600) });
    yield createFinding(
      "start-aborted",
      ["error", "recorded"],
      text,
      citeLogLine(fatal),
      collieCommandStep("logs", folders),
      restart,
    );
  } else if (stop) {
    yield createFinding("bridge-down", ["error", "recorded"], say("collie.finding.shutDown"), citeLogLine(stop), start);
  } else if (log.deadPid !== null) {
    const text = say("collie.finding.deadPid", { pid: String(log.deadPid) });
    yield createFinding("bridge-down", ["error", "inferred"], text, [citeFile(`${folders.unit}.pid`)], start);
  }
}

export function* settingsFindings(evidence: CollieEvidence): Iterable<UntranslatedFinding> {
  const { sources, log, folders, agents, unusedSetting } = evidence;
  const { off, open } = findSourcesFileFaults(evidence);
  if (off) {
    const cited = [citeDoctorCheck("sources"), ...citeLogLine(findLastLine(log, "off"))];
    yield createFinding("programs-off", ["warning", "recorded"], off.detail, cited, ...off.remedy);
  }
  if (unusedSetting) {
    const severity = agents.length === 0 ? "warning" : "info";
    const text = say("collie.finding.unusedSetting", { ...unusedSetting });
    const steps = [
      createRemedyStep("collie.step.useSetting", { file: sources.file }),
      collieCommandStep("restart", folders),
    ];
    yield createFinding("not-durable-only", [severity, "recorded"], text, [citeFile(unusedSetting.file)], ...steps);
  }
  if (open)
    yield createFinding(
      "sources-mode",
      ["warning", "recorded"],
      open.detail,
      [citeDoctorCheck("sources")],
      ...open.remedy,
    );
}

export function* linkedServerFindings({
  crew,
  log,
  agents,
  pausedPushes,
  now,
}: CollieEvidence): Iterable<UntranslatedFinding> {
  if (agents.length === 0) return;
  const isMember = crew.mode === "peer";
  const line = findLastLine(log, "lead");
  // The lead is the Collie server that this one is linked to. Take the lead's version from `crew-runtime.json` if
  // possible, and only otherwise from the log, which still shows the old version after the lead has been updated.
  const lead = {
    release: (isMember && crew.leadRelease) || (line?.subject ?? null),
    needed: MIN_RELEASE_FOR_LINKED_SERVERS,
  };
  if (isTooOldForLinkedServers(lead.release)) {
    const [text, update] = [say("collie.finding.oldLead", lead), createRemedyStep("collie.step.updateLead", lead)];
    yield createFinding(
      "old-crew",
      ["warning", "recorded"],
      text,
      [citeDoctorCheck("durable-lead"), ...citeLogLine(line)],
      update,
    );
  }
  if (isMember && isTooOldForLinkedServers(crew.build)) {
    const text = say("collie.finding.oldMember", { release: crew.build, needed: MIN_RELEASE_FOR_LINKED_SERVERS });
    const update = createRemedyStep("collie.step.updateMember");
    yield createFinding("old-crew", ["warning", "inferred"], text, [citeFile("crew-runtime.json")], update);
  }
  for (const { agent, at } of pausedPushes.filter(({ at }) => now - at < HOUR)) {
    const text = say("collie.finding.pushesPaused", { name: agent, until: timePhraseValue(at + HOUR) });
    const openApp = createRemedyStep("collie.step.openApp");
    yield createFinding("pushes-paused", ["warning", "recorded"], text, [citeFile("durable-asks.json")], openApp);
  }
}

export function damagedFileFindings({ damage }: CollieEvidence): UntranslatedFinding[] {
  const left = damage.length - MAX_DAMAGED_FILE_FINDINGS;
  return damage.slice(0, MAX_DAMAGED_FILE_FINDINGS).map(({ kind, ...values }, index) => {
    const severity = kind === "torn" || kind === "cut" || kind === "absent" ? "info" : "warning";
    const more = index === MAX_DAMAGED_FILE_FINDINGS - 1 && left > 0 && say("collie.damage.more", { count: left });
    const text = [say(`collie.damage.${kind}`, values), more];
    return createFinding(`file-${kind}`, [severity, "recorded"], text, [citeFile(values.file)]);
  });
}
