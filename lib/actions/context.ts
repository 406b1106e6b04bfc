// Reads the memories and the earlier task that Hermit sent to the model with a request, for the index and incidents.
import { asArray, asJsonObject, asString, type JsonObject, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { withoutMarkup } from "@/lib/hermit/markup";
import type { ArtifactDamage } from "./action";
import { parseTruncatedJson, readStoredArtifact } from "./stored";

const MAX_PACKS_READ = 8;
const MAX_CONTEXT_ITEMS = 200;
const TEXT_LIMIT = 1000;

interface ContextItem {
  /** A `recalled` memory was picked for this request. */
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
  /** True if the task had more context packs or items than the read limit allows. */
  cut: boolean;
}

const toPlainLine = (value: unknown): string => oneLine(withoutMarkup(asString(value) ?? ""), TEXT_LIMIT);

/** Whether a context pack reached the model. Hermit's memory plugin also stores packs, with no task id, that do not. */
export const wasPackSentToModel = ({ task_summary }: JsonObject): boolean =>
  !task_summary || "task_id" in asJsonObject(task_summary);

/**
 * Lists the items of a context pack. Its standing memories are skipped, because the model gets the ones that were
 * chosen when the service started.
 */
function listPackItems(pack: JsonObject, at: number): ContextItem[] {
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

/** Reads the context packs that these events refer to, and lists what they sent to the model. */
export function readTaskContext(ledger: Ledger, events: LedgerEvent[]): TaskContext {
  const compiled = events.filter(({ type }) => type === "context.pack.compiled");
  const packs: TaskContext["packs"] = [];
  const items = new Map<string, ContextItem>();
  const reasons: JsonObject = {};
  for (const { at, payload } of compiled.slice(0, MAX_PACKS_READ)) {
    const artifactId = asString(parseJsonObject(payload).artifact_ref) ?? "";
    const stored = readStoredArtifact(ledger, artifactId);
    const pack = asJsonObject(parseTruncatedJson(stored));
    packs.push({ artifactId, at, damage: stored.damage ?? (stored.cut ? "unreadable" : null) });
    if (!wasPackSentToModel(pack)) continue;
    for (const item of listPackItems(pack, at)) if (!items.has(item.id)) items.set(item.id, item);
    Object.assign(reasons, asJsonObject(pack.excluded_reasons));
  }
  const leftOut = Object.entries(reasons).flatMap(([id, reason]) =>
    items.has(id) ? [] : { id, reason: toPlainLine(reason) },
  );
  const cut = compiled.length > MAX_PACKS_READ || Math.max(items.size, leftOut.length) > MAX_CONTEXT_ITEMS;
  return {
    packs,
    items: [...items.values()].slice(0, MAX_CONTEXT_ITEMS),
    leftOut: leftOut.slice(0, MAX_CONTEXT_ITEMS),
    cut,
  };
}
