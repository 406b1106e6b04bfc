import { type Phrase, say } from "@/lib/i18n/phrase";

/** The fault reasons that mean a setting is invalid. An agent with such a fault is never contacted. */
export const INVALID_SETTING_FAULT_REASONS = [
  "socket-unset",
  "socket-relative",
  "socket-too-long",
  "socket-unsupported",
  "transport-conflict",
  "transport-incomplete",
  "url-too-long",
  "url-invalid",
  "url-scheme",
  "url-cleartext",
  "url-no-port",
  "url-userinfo",
  "url-query",
  "url-prefix",
  "token-chars",
  "token-short",
  "token-long",
] as const;

/** Every reason for which Collie cannot use an agent. */
export const FAULT_REASONS = [
  ...INVALID_SETTING_FAULT_REASONS,
  "socket-missing",
  "socket-unreadable",
  "socket-not-private",
  "connection-refused",
  "connection-failed",
  "timeout",
  "tls-refused",
  "dns-failed",
  "token-refused",
  "too-large",
  "incompatible",
  "unreadable",
  "unexpected-status",
  "starting",
] as const;

export type FaultReason = (typeof FAULT_REASONS)[number];

/** Why Collie cannot use an agent: a reason code, and a sentence that describes what was observed. */
export interface Fault {
  code: FaultReason;
  detail: Phrase;
}

/** Builds a fault with the standard message for its reason. */
export const createFault = (code: FaultReason, values?: Phrase["values"]): Fault => ({
  code,
  detail: say(`collie.detail.${code}`, values),
});
