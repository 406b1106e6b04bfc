// Builds the steps that tell the operator how to fix a Collie fault. The operator copies their commands into a shell,
// so every value in a command is shell-quoted.
import { quote } from "shell-quote";
import { type Phrase, say } from "@/lib/i18n/phrase";
import type { MessageKey } from "@/lib/i18n/translator";
import type { AgentEvidence } from "./evidence";
import type { UntranslatedRemedyStep } from "./findings/finding";
import type { CollieFolders } from "./folders";
import { type Fault, INVALID_SETTING_FAULT_REASONS } from "./reasons";
import type { PathSegment } from "./socket-path";

export const createRemedyStep = (key: MessageKey, values?: Phrase["values"]): UntranslatedRemedyStep => ({
  text: say(key, values),
});

/** Builds a step that tells the operator to run `collie VERB` for the Collie instance that was diagnosed. */
export function collieCommandStep(verb: "start" | "restart" | "logs", { unit }: CollieFolders): UntranslatedRemedyStep {
  const instance = unit === "collie" ? "" : `COLLIE_INSTANCE=${quote([unit.replace("collie-", "")])} `;
  return { text: say(`collie.step.${verb}`), command: `${instance}collie ${verb}` };
}

export const chmodStep = (key: MessageKey, mode: string, file: string): UntranslatedRemedyStep => ({
  text: say(key),
  command: quote(["chmod", mode, file]),
});

/** Builds the steps that tell the operator to edit one of an agent's settings and then restart Collie. */
export function editSettingsSteps(
  change: Phrase,
  agent: AgentEvidence,
  folders: CollieFolders,
): UntranslatedRemedyStep[] {
  const where = say("collie.step.where", { file: agent.file, name: agent.name, durableOnly: agent.durableOnly });
  return [{ text: [change, where] }, collieCommandStep("restart", folders)];
}

/** Whether other users need access to a folder: it has the sticky or setgid bit, or is a system folder such as /run. */
const isSharedFolder = ({ mode, path }: PathSegment): boolean =>
  !mode?.startsWith("0") || /^(\/(private\/)?(var|usr))?\/[^/]*$|^\/run\/user$/.test(path);

export function remedyStepsForFault(
  { code, detail }: Fault,
  agent: AgentEvidence,
  folders: CollieFolders,
): UntranslatedRemedyStep[] {
  const edit = (key: MessageKey, values?: Phrase["values"]): UntranslatedRemedyStep[] =>
    editSettingsSteps(say(key, values), agent, folders);
  const realPath = agent.pathCheck?.realPath;
  const part = agent.pathCheck?.parts.find((candidate) => candidate.fault);
  switch (part?.fault) {
    case "parent-open-mode":
      return isSharedFolder(part) ? edit("collie.step.move") : [chmodStep("collie.step.closeFolder", "700", part.path)];
    case "open-mode":
      return [chmodStep("collie.step.closeSocket", "600", part.path)];
    case "ancestor-open-mode":
      return [chmodStep("collie.step.closeAncestor", "go-w", part.path)];
    case "parent-wrong-owner":
    case "wrong-owner":
      return [createRemedyStep("collie.step.sameUser")];
    case "symlink":
      return realPath ? edit("collie.step.realPath", { realPath }) : edit("collie.step.pointAtAgent");
    case "not-a-directory":
    case "not-a-socket":
      return edit("collie.step.pointAtAgent");
  }
  if (detail.key === "collie.detail.foreign") return edit("collie.step.pointAtAgent");
  if (detail.key === "collie.detail.wantsToken") return edit("collie.step.useUrl");
  if (detail.key === "collie.detail.incompatible") return [createRemedyStep("collie.step.update", detail.values)];
  if (code === "socket-missing")
    return [createRemedyStep(`collie.remedy.${code}`), createRemedyStep("collie.case.descendant-check.look")];
  const isSetting = code === "token-refused" || INVALID_SETTING_FAULT_REASONS.some((reason) => reason === code);
  return isSetting ? edit(`collie.remedy.${code}`) : [createRemedyStep(`collie.remedy.${code}`)];
}
