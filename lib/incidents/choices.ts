import { Failure } from "@/lib/i18n/failure";
import { listChats } from "./chats";
import { SHARING_CHOICES, type SharingSettings } from "./sharing";
import type { StoredIncident } from "./store";

/**
 * Returns every key that refers to the same chat or task as `key`. A key, such as `chat-2`, names one place where the
 * incident mentions a chat or task.
 */
function findKeysForSameChatOrTask({ incident }: StoredIncident, key: string): string[] {
  const chats = incident.kind === "hermit" ? listChats(incident.evidence, []) : [];
  const groups = chats.flatMap(({ keys, tasks }) => [keys, ...tasks.map((task) => [task.key])]);
  const keys = groups.find((group) => group.includes(key));
  if (!keys) throw new Failure("bad-input", "error.notFound", { id: key });
  return keys;
}

/**
 * Returns the incident's sharing settings updated from a submitted form. Only submitted fields change, so a stale
 * browser tab cannot undo other choices. A checkbox sends `on` or `off`. The fields `leaveOut` and `include` identify a
 * chat or task. The fields `show` and `hide` hold the placeholder of a suspected secret.
 */
export function applySharingForm(kept: StoredIncident, form: URLSearchParams): SharingSettings {
  const { sharing } = kept;
  const changed = (list: string[], added: string[], removed: string[]): string[] =>
    [...new Set([...list, ...added])].filter((one) => !removed.includes(one));
  const keys = (name: string): string[] => form.getAll(name).flatMap((key) => findKeysForSameChatOrTask(kept, key));
  const named = SHARING_CHOICES.filter((name) => form.has(name)).map((name) => [
    name,
    form.getAll(name).at(-1) !== "off",
  ]);
  return {
    ...sharing,
    ...Object.fromEntries(named),
    leftOut: changed(sharing.leftOut, keys("leaveOut"), keys("include")),
    shownSuspects: changed(sharing.shownSuspects, form.getAll("show"), form.getAll("hide")),
  };
}
