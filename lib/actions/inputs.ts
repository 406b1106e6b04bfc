// What a call was given. Hermit writes it down in up to three places: the request, the approval and the receipt.
import { isDeepStrictEqual } from "node:util";
import { type Fields, fields, isJsonObject, string } from "@/lib/base/json";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { Damage } from "./action";
import { parseTruncatedJson, readStoredArtifact } from "./stored";

export interface Input {
  tool: string | null;
  /** Null when its file is gone or is not what it should be. */
  value: Fields | null;
  /** The input was too long, so only its start was read. */
  cut: boolean;
  cwd: string | null;
  artifactId: string | null;
  damage: Damage | null;
}

/** From an `action_request` or a `tool_input` artifact. */
export function readInput(ledger: Ledger, artifactId: string): Input {
  const stored = readStoredArtifact(ledger, artifactId);
  const body = fields(parseTruncatedJson(stored));
  const value = body.tool_input ?? body.input;
  return {
    tool: string(body.tool_name) ?? string(body.tool),
    value: isJsonObject(value) ? value : null,
    cut: stored.cut,
    cwd: string(fields(body.context).cwd),
    artifactId,
    damage: stored.damage,
  };
}

/** From the payload of `approval.requested`. */
export const inputFromApproval = (payload: Fields): Input => ({
  tool: string(payload.tool_name),
  value: isJsonObject(payload.tool_input) ? payload.tool_input : null,
  cut: false,
  cwd: null,
  artifactId: null,
  damage: null,
});

const whole = (input: Input | null): Fields | null => (input && !input.cut && !input.damage ? input.value : null);

/** Whether two inputs are equal. Null when either cannot be read in full. */
export const sameInput = (a: Input | null, b: Input | null): boolean | null =>
  whole(a) && whole(b) ? isDeepStrictEqual(whole(a), whole(b)) : null;
