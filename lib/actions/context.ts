// Reads the extra context that Hermit sent to the model with a request: memories, and a summary of an earlier task. The
// search index and incidents use the result.
import { asArray, asJsonObject, asString, type JsonObject, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { withoutMarkup } from "@/lib/hermit/markup";
import type { ArtifactDamage } from "./action";
import { parseTruncatedJson, readStoredArtifact } from "./stored";

const MAX_CONTEXT_FILES_READ = 8;
const MAX_CONTEXT_ITEMS = 200;
const MAX_CONTEXT_ITEM_LENGTH = 1000;

interface ContextItem {
  /**
   * The source of the item: the memories retrieved for this request (`recalled`), the statements
   * that Hermit calls beliefs (`belief`), or the earlier task that this request continues (`task`).
   */
  kind: "recalled" | "belief" | "task";
  id: string;
  text: string;
  /** For an earlier task, Hermit's summary of its result. */
  outcome: string | null;
  /** When the item was first sent to the model. */
  at: number;
}

export interface TaskContext {
  packs: { artifactId: string; at: number; damage: ArtifactDamage | null }[];
  items: ContextItem[];
  /** Memories that Hermit did not send to the model, each with Hermit's reason. */
  leftOut: { id: string; reason: string }[];
  /**
   * True if these lists are incomplete, because the task had more than `MAX_CONTEXT_FILES_READ` context files (`packs`), or
   * more than `MAX_CONTEXT_ITEMS` entries in one list.
   */
  cut: boolean;
}

const toPlainLine = (value: unknown): string => oneLine(withoutMarkup(asString(value) ?? ""), MAX_CONTEXT_ITEM_LENGTH);

/**
 * Whether a context pack (a file of memories and other context for a request) was sent to the model. Hermit's memory
 * plugin also stores packs that are never sent. Those have a `task_summary` with no task id.
 */
export const wasContextSentToModel = ({ task_summary }: JsonObject): boolean =>
  !task_summary || "task_id" in asJsonObject(task_summary);

/**
 * Lists the memories, beliefs and earlier task in a context pack (a file of context for one request). The pack also
 * lists memories that apply to every request. Those are skipped, because the model gets the set that was chosen when
 * the service started, and not the pack's set.
 */
function listContextItems(pack: JsonObject, at: number): ContextItem[] {
  const claims = (kind: ContextItem["kind"], entries: unknown): ContextItem[] =>
    asArray(entries)
      .map(asJsonObject)
      .flatMap((entry) => {
        const id = asString(entry.memory_id ?? entry.belief_id);
        return id ? { kind, id, text: toPlainLine(entry.claim_text ?? entry.content), outcome: null, at } : [];
      });
  const { anchor_task_id, anchor_goal, anchor_title, outcome_summary } = asJsonObject(pack.carry_forward);
  const id = asString(anchor_task_id);
  const outcome = toPlainLine(outcome_summary) || null;
  return [
    ...claims("recalled", pack.retrieval_memory),
    ...claims("belief", pack.selected_beliefs),
    ...(id ? [{ kind: "task" as const, id, text: toPlainLine(anchor_goal ?? anchor_title), outcome, at }] : []),
  ];
}

/**
 * Lists the memories and other context that Hermit sent to the model for a task. They are read from the files (context
 * packs) that the task's `context.pack.compiled` events refer to.
 */
export function readContextSentToModel(ledger: Ledger, events: LedgerEvent[]): TaskContext {
  const compiled = events.filter(({ type }) => type === "context.pack.compiled");
  const packs: TaskContext["packs"] = [];
  const items = new Map<string, ContextItem>();
  const reasons: JsonObject = {};
  for (const { at, payload } of compiled.slice(0, MAX_CONTEXT_FILES_READ)) {
    const artifactId = asString(parseJsonObject(payload).artifact_ref) ?? "";
    const stored = readStoredArtifact(ledger, artifactId);
    const pack = asJsonObject(parseTruncatedJson(stored));
    packs.push({ artifactId, at, damage: stored.damage ?? (stored.cut ? "unreadable" : null) });
    if (!wasContextSentToModel(pack)) continue;
    for (const item of listContextItems(pack, at)) if (!items.has(item.id)) items.set(item.id, item);
    Object.assign(reasons, asJsonObject(pack.excluded_reasons));
  }
  const leftOut = Object.entries(reasons).flatMap(([id, reason]) =>
    items.has(id) ? [] : { id, reason: toPlainLine(reason) },
  );
  const cut = compiled.length > MAX_CONTEXT_FILES_READ || Math.max(items.size, leftOut.length) > MAX_CONTEXT_ITEMS;
  return {
    packs,
    items: [...items.values()].slice(0, MAX_CONTEXT_ITEMS),
    leftOut: leftOut.slice(0, MAX_CONTEXT_ITEMS),
    cut,
  };
}
