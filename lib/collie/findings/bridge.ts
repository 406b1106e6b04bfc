// Produces the findings about Collie's server itself: failures to start, faults in its files, and faults in its crew
// (the group of Collie servers that it is linked with).
import { HOUR } from "@/lib/base/durations";
import { quotedText, say, timeValue } from "@/lib/i18n/phrase";
import { findSourcesFileFaults, isTooOldForCrew, MIN_RELEASE_FOR_CREW } from "../doctor";
import type { CollieEvidence } from "../evidence";
import { findLastLine } from "../loaded";
import { collieCommandStep, step } from "../remedies";
import { citeDoctorCheck, citeFile, citeLine, finding, type UntranslatedFinding } from "./finding";

const MAX_DAMAGE_FINDINGS = 20;

/** Yields findings that explain why Collie's server (the bridge) cannot start or is not running. */
export function* bridgeStartupFindings(evidence: CollieEvidence): Iterable<UntranslatedFinding> {
  const { log, folders } = evidence;
  const { broken, clash } = findSourcesFileFaults(evidence);
  const [fatal, stop] = [findLastLine(log, "fatal"), findLastLine(log, "stop")];
  const fatalForFile = fatal?.text.includes("sources.json") ? fatal : null;
  const [start, restart] = [collieCommandStep("start", folders), collieCommandStep("restart", folders)];
  const mistake = broken ?? clash;
  if (mistake) {
    const text = [say(fatalForFile ? "collie.finding.stopped" : "collie.finding.willStop"), mistake.detail];
    const cited = [citeDoctorCheck("sources"), ...citeLine(fatalForFile)];
    yield finding(broken ? "sources-typo" : "name-clash", ["error", "recorded"], text, cited, ...mistake.remedy);
  } else if (fatalForFile) {
    const code = /session.s own/.test(fatalForFile.text) ? "name-clash" : "sources-typo";
    const text = [
      say("collie.finding.fatal", { cause: quotedText(fatalForFile.subject, 600) }),
      say("collie.finding.validNow"),
    ];
    yield finding(code, ["error", "recorded"], text, citeLine(fatal), restart);
  } else if (fatal) {
    const text = say("collie.finding.fatal", { cause: quotedText(fatal.subject, 600) });
    yield finding(
      "start-aborted",
      ["error", "recorded"],
      text,
      citeLine(fatal),
      collieCommandStep("logs", folders),
      restart,
    );
  } else if (stop) {
    yield finding("bridge-down", ["error", "recorded"], say("collie.finding.shutDown"), citeLine(stop), start);
  } else if (log.deadPid !== null) {
    const text = say("collie.finding.deadPid", { pid: String(log.deadPid) });
    yield finding("bridge-down", ["error", "inferred"], text, [citeFile(`${folders.unit}.pid`)], start);
  }
}

export function* settingsFindings(evidence: CollieEvidence): Iterable<UntranslatedFinding> {
  const { sources, log, folders, agents, unusedSetting } = evidence;
  const { off, open } = findSourcesFileFaults(evidence);
  if (off) {
    const cited = [citeDoctorCheck("sources"), ...citeLine(findLastLine(log, "off"))];
    yield finding("programs-off", ["warning", "recorded"], off.detail, cited, ...off.remedy);
  }
  if (unusedSetting) {
    const severity = agents.length === 0 ? "warning" : "info";
    const text = say("collie.finding.unusedSetting", { ...unusedSetting });
    const steps = [step("collie.step.useSetting", { file: sources.file }), collieCommandStep("restart", folders)];
    yield finding("not-durable-only", [severity, "recorded"], text, [citeFile(unusedSetting.file)], ...steps);
  }
  if (open)
    yield finding("sources-mode", ["warning", "recorded"], open.detail, [citeDoctorCheck("sources")], ...open.remedy);
}

export function* crewFindings({ crew, log, agents, pausedPushes, now }: CollieEvidence): Iterable<UntranslatedFinding> {
  if (agents.length === 0) return;
  const isMember = crew.mode === "peer";
  const line = findLastLine(log, "lead");
  // The lead is the Collie server that this one is linked to. Take the lead's version from `crew-runtime.json` if
  // possible, and only otherwise from the log, which still shows the old version after the lead has been updated.
  const lead = { release: (isMember && crew.leadRelease) || (line?.subject ?? null), needed: MIN_RELEASE_FOR_CREW };
  if (isTooOldForCrew(lead.release)) {
    const [text, update] = [say("collie.finding.oldLead", lead), step("collie.step.updateLead", lead)];
    yield finding(
      "old-crew",
      ["warning", "recorded"],
      text,
      [citeDoctorCheck("durable-lead"), ...citeLine(line)],
      update,
    );
  }
  if (isMember && isTooOldForCrew(crew.build)) {
    const text = say("collie.finding.oldMember", { release: crew.build, needed: MIN_RELEASE_FOR_CREW });
    const update = step("collie.step.updateMember");
    yield finding("old-crew", ["warning", "inferred"], text, [citeFile("crew-runtime.json")], update);
  }
  for (const { agent, at } of pausedPushes.filter(({ at }) => now - at < HOUR)) {
    const text = say("collie.finding.pushesPaused", { name: agent, until: timeValue(at + HOUR) });
    const openApp = step("collie.step.openApp");
    yield finding("pushes-paused", ["warning", "recorded"], text, [citeFile("durable-asks.json")], openApp);
  }
}

export function damageFindings({ damage }: CollieEvidence): UntranslatedFinding[] {
  const left = damage.length - MAX_DAMAGE_FINDINGS;
  return damage.slice(0, MAX_DAMAGE_FINDINGS).map(({ kind, ...values }, index) => {
    const severity = kind === "torn" || kind === "cut" || kind === "absent" ? "info" : "warning";
    const more = index === MAX_DAMAGE_FINDINGS - 1 && left > 0 && say("collie.damage.more", { count: left });
    const text = [say(`collie.damage.${kind}`, values), more];
    return finding(`file-${kind}`, [severity, "recorded"], text, [citeFile(values.file)]);
  });
}
