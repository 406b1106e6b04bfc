// Works out which files a tool call writes, moves or deletes.
import path from "node:path";
import { asString } from "@/lib/base/json";
import { homePathFromArtifactUri } from "@/lib/hermit/artifacts";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getArtifact } from "@/lib/hermit/ledger/records";
import type { Action } from "./action";
import { pickRecordedInput } from "./assemble";
import type { Call } from "./calls";
import { type FileTarget, listCommandFileTargets } from "./shell/judge";

/** The one tool whose paths are relative to Hermit's home. Every other tool's paths are relative to the workspace. */
export const HOME_FILE_WRITE_TOOL_NAME = "write_hermit_file";
const FILE_WRITING_ACTION_CLASSES = ["write_local", "patch_file"];

export interface ChangedFiles {
  /** Each path is absolute if Hermit recorded the call's working folder. */
  targets: FileTarget[];
  /** The call may also have changed files that are not in `targets`. */
  incomplete: boolean;
}

function findCallWorkingFolder(ledger: Ledger, call: Call): string | null {
  if (call.tool !== HOME_FILE_WRITE_TOOL_NAME) return call.requested?.cwd ?? null;
  return homePathFromArtifactUri(getArtifact(ledger, pickRecordedInput(call)?.artifactId ?? "")?.uri ?? "");
}

function listCallFileTargets(call: Call, { command, effects }: Action): ReturnType<typeof listCommandFileTargets> {
  const none = { targets: [], hasUnnamedTargets: false };
  if (command !== null)
    return effects.includes("writes") || effects.includes("deletes") ? listCommandFileTargets(command) : none;
  if (!FILE_WRITING_ACTION_CLASSES.includes(call.actionClass ?? "")) return none;
  const file = asString(pickRecordedInput(call)?.value?.path);
  return { targets: file ? [{ path: file, effect: "writes" }] : [], hasUnnamedTargets: !file };
}

export function listChangedFiles(ledger: Ledger, call: Call, action: Action): ChangedFiles {
  const { targets, hasUnnamedTargets } = listCallFileTargets(call, action);
  const folder = targets.length > 0 ? findCallWorkingFolder(ledger, call) : null;
  const resolve = (file: string): string =>
    path.posix.join(/^[/~]/.test(file) ? "" : (folder ?? ""), file).replace(/(?<=.)\/$/, "");
  const resolved = targets.map(({ path: file, effect }) => ({ path: resolve(file), effect }));
  return {
    targets: [...new Map(resolved.map((target) => [`${target.effect} ${target.path}`, target])).values()],
    incomplete: hasUnnamedTargets || action.effects.includes("unknown"),
  };
}
