// Reads a tool call's input. Hermit records it in up to three places: the request, the approval and the receipt.
import { isDeepStrictEqual } from "node:util";
import { asJsonObject, asString, isJsonObject, type JsonObject } from "@/lib/base/json";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { ArtifactDamage } from "./action";
import { parseTruncatedJson, readStoredArtifact } from "./stored";

export interface ToolInput {
  tool: string | null;
  /** The parsed input. Null if its artifact file is missing or invalid. */
  value: JsonObject | null;
  /** The input was too long, so only its start was read. */
  cut: boolean;
  cwd: string | null;
  artifactId: string | null;
  damage: ArtifactDamage | null;
}

/** Reads a call's input from an `action_request` or a `tool_input` artifact. */
export function readToolInput(ledger: Ledger, artifactId: string): ToolInput {
  const stored = readStoredArtifact(ledger, artifactId);
  const body = asJsonObject(parseTruncatedJson(stored));
  const value = body.tool_input ?? body.input;
  return {
    tool: asString(body.tool_name) ?? asString(body.tool),
    value: isJsonObject(value) ? value : null,
    cut: stored.cut,
    cwd: asString(asJsonObject(body.context).cwd),
    artifactId,
    damage: stored.damage,
  };
}

/** Reads a call's input from the payload of an `approval.requested` event. */
export const inputFromApproval = (payload: JsonObject): ToolInput => ({
  tool: asString(payload.tool_name),
  value: isJsonObject(payload.tool_input) ? payload.tool_input : null,
  cut: false,
  cwd: null,
  artifactId: null,
  damage: null,
});

const intactInputValue = (input: ToolInput | null): JsonObject | null =>
  input && !input.cut && !input.damage ? input.value : null;

/** Whether two inputs are equal. Null when either cannot be read in full. */
export const areInputsEqual = (a: ToolInput | null, b: ToolInput | null): boolean | null =>
  intactInputValue(a) && intactInputValue(b) ? isDeepStrictEqual(intactInputValue(a), intactInputValue(b)) : null;
