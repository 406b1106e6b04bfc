// Parsers for the values in the protocol between Collie and an agent. The values are untrusted, so each parser
// validates its input and limits its length.
import { asJsonObject, asString, isJsonObject, type JsonObject, parseJsonObject } from "@/lib/base/json";
import { type Excerpt, excerpt, oneLine } from "@/lib/base/text";
import { say } from "@/lib/i18n/phrase";
import { createFault, type Fault } from "./reasons";

export const AGENT_PROTOCOL_VERSION = 1;

export type AgentResponse = { at: number } & ({ status: number; body: string } | { fault: Fault });

/**
 * Matches invisible characters: control codes, text direction marks, zero-width characters and Unicode tags. Collie
 * removes these from an agent's text, so the console does too.
 */
const INVISIBLE_CHARACTERS = /[^\P{Cc}\t\n]|[\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

const stripInvisible = (value: unknown): string => (asString(value) ?? "").replace(INVISIBLE_CHARACTERS, "");
export const parseExcerpt = (value: unknown, limit: number): Excerpt => excerpt(stripInvisible(value), limit);
export const parseSingleLineText = (value: unknown, limit = 256): string | null =>
  oneLine(stripInvisible(value), limit) || null;

export const parseWireId = (value: unknown): string | null =>
  typeof value === "string" && /^[^\s\p{C}/?#]+$/u.test(value) && Buffer.byteLength(value) <= 128 ? value : null;

const MAX_VALID_TIMESTAMP = Date.UTC(9999, 0);

/** Parses a time given in ISO 8601 or epoch milliseconds. Null if it is invalid. */
export function parseWireTime(value: unknown): number | null {
  const at = typeof value === "string" && /^\d{4}-/.test(value) ? Date.parse(value) : value;
  return typeof at === "number" && at > 0 && at < MAX_VALID_TIMESTAMP ? at : null;
}

export function parseJsonOrUndefined(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function faultForHttpStatus(status: number, body: string): Fault {
  const { code, range } = parseJsonObject(body);
  const { min, max } = asJsonObject(range);
  if (status === 401) return { code: "incompatible", detail: say("collie.detail.wantsToken") };
  if (status === 409 && isNonNegativeInteger(min) && isNonNegativeInteger(max))
    return incompatibleVersionFault(min, max);
  if (status === 503) return { code: "starting", detail: say("collie.detail.unavailable") };
  const statusAndCode = [status, parseSingleLineText(code, 60)].filter(Boolean).join(" ");
  return createFault("unexpected-status", { status: statusAndCode, redirect: status >= 300 && status < 400 });
}

/** The JSON object that a reply holds, or the reason why it holds none. */
export function parseResponseJson(reply: AgentResponse): { document: JsonObject } | { fault: Fault } {
  if ("fault" in reply) return { fault: reply.fault };
  if (reply.status !== 200) return { fault: faultForHttpStatus(reply.status, reply.body) };
  const document = parseJsonOrUndefined(reply.body);
  if (isJsonObject(document)) return { document };
  return { fault: { code: "unreadable", detail: say("collie.detail.notJson", { html: /^\s*</.test(reply.body) }) } };
}

export const unreadableFieldFault = (field: string): { fault: Fault } => ({
  fault: createFault("unreadable", { field }),
});

const isNonNegativeInteger = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

const formatVersionRange = (min: number, max: number): string => (min === max ? `${min}` : `${min}..${max}`);

const incompatibleVersionFault = (min: number, max: number): Fault =>
  createFault("incompatible", {
    range: formatVersionRange(min, max),
    own: AGENT_PROTOCOL_VERSION,
    newer: min > AGENT_PROTOCOL_VERSION,
  });

/** An agent's reply to the status request. */
export interface AgentStatus {
  host: string | null;
  /** An id that changes each time the agent starts. */
  epoch: string;
  ready: boolean;
  range: string;
  history: boolean;
}

export function parseAgentStatus(reply: AgentResponse): { hello: AgentStatus } | { fault: Fault } {
  const read = parseResponseJson(reply);
  if ("fault" in read) return read;
  const { service, protocol, ready, host, caps } = read.document;
  if (service !== "collie-durable") return { fault: { code: "incompatible", detail: say("collie.detail.foreign") } };
  const { min, max } = asJsonObject(protocol);
  if (!isNonNegativeInteger(min) || !isNonNegativeInteger(max) || min > max) return unreadableFieldFault("protocol");
  const epoch = parseWireId(read.document.epoch);
  if (!epoch) return unreadableFieldFault("epoch");
  if (typeof ready !== "boolean") return unreadableFieldFault("ready");
  if (min > AGENT_PROTOCOL_VERSION || max < AGENT_PROTOCOL_VERSION)
    return { fault: incompatibleVersionFault(min, max) };
  const history = asJsonObject(caps).history === true;
  return {
    hello: {
      host: parseSingleLineText(asJsonObject(host).name, 64),
      epoch,
      ready,
      range: formatVersionRange(min, max),
      history,
    },
  };
}
