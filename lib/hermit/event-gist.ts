// Picks from a ledger event's payload the one or two values needed to describe the event in a sentence.
import { asJsonObject, asString, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import type { LedgerEvent } from "./ledger/events";
import { stripPrincipalPrefix, withoutMarkup } from "./markup";

const MAX_QUOTE_LENGTH = 200;

export interface EventGist {
  /**
   * A short value from the payload that says what the event is about, such as a tool's name, a phase or an approver.
   */
  detail: string | null;
  /** Free text: a message, an answer, a reason or an error. */
  quote: string | null;
}

/** The payload keys to show for each type of event. The first matching pattern wins. */
const DETAIL_PAYLOAD_KEYS_BY_EVENT_TYPE: [type: RegExp, keys: string[]][] = [
  [/^approval\.(granted|denied)$/, ["resolved_by_principal_id", "resolved_by"]],
  [/^approval\.drifted$/, ["drift_kind"]],
  [/^policy\.evaluated$/, ["verdict"]],
  [/^decision\./, ["decision_type", "verdict"]],
  [/^receipt\.issued$/, ["action_type", "result_code"]],
  [/^(capability_grant|permit)\./, ["action_class"]],
  [/^reconciliation\./, ["result_class"]],
  [/^step_attempt\.phase_changed$/, ["phase"]],
  [/^step\.started$/, ["kind"]],
  [/^ingress\.bound$/, ["resolution"]],
  [/\.updated$|^rollback\./, ["status"]],
  [/^/, ["tool_name"]],
];
const FREE_TEXT_PAYLOAD_KEYS = `raw_text goal result_preview claim_text error command_preview reason result_summary
  observed_effect_summary operator_summary summary`.split(/\s+/);

/**
 * Whether events of this type are bookkeeping: they only repeat a row's state or name an artifact. Most of a task's
 * events are of these types.
 */
export const isBookkeepingEventType = (type: string): boolean =>
  /^(step\.updated|step_attempt\.(updated|phase_changed)|(evidence_case|authorization_plan|workspace_lease|working_state)\.\w+|execution_contract\.(updated|selected)|receipt\.\w+_updated|reconciliation\.closed)$/.test(
    type,
  );

/** Whether an approval's `detail` is just "user", which Hermit records for every approver. */
export const isAnonymousApprover = (type: string, detail: string): boolean =>
  type.startsWith("approval.") && detail === "user";

export function summarizeEvent({ type, payload, actor }: LedgerEvent): EventGist {
  const said = parseJsonObject(payload);
  const keys = DETAIL_PAYLOAD_KEYS_BY_EVENT_TYPE.find(([pattern]) => pattern.test(type))?.[1] ?? [];
  const named = keys.flatMap((key) => stripPrincipalPrefix(asString(said[key])) ?? []).join(" · ");
  // Ledgers before schema 4 do not name the approver in the payload, so fall back to the event's `actor`.
  const detail = named || (keys.includes("resolved_by") && stripPrincipalPrefix(actor));
  const nested = [said.resolution, said.policy].map((part) => asJsonObject(part).reason);
  const quote = isBookkeepingEventType(type)
    ? null
    : [...FREE_TEXT_PAYLOAD_KEYS.map((key) => said[key]), ...nested].map(asString).find(Boolean);
  return {
    detail: detail && !isAnonymousApprover(type, detail) ? oneLine(detail, MAX_QUOTE_LENGTH) : null,
    quote: quote ? oneLine(withoutMarkup(quote), MAX_QUOTE_LENGTH) : null,
  };
}
