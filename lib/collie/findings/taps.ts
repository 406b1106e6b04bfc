// Findings about taps (answers, messages and other actions sent from the phone) that an agent did not accept, or whose
// outcome is unknown.
import { groupBy } from "@/lib/base/collections";
import { DAY } from "@/lib/base/durations";
import { say, timePhraseValue } from "@/lib/i18n/phrase";
import type { CollieEvidence } from "../evidence";
import { collieLinks, colliePageAnchors } from "../links";
import { createRemedyStep } from "../remedies";
import { FAILED_PHONE_TAP_STATES, type PhoneTap } from "../taps";
import { createFinding, type UntranslatedFinding } from "./finding";

const PHONE_TAP_FINDING_KINDS = {
  callerRefused: { code: "caller-refused", severity: "error", certainty: "recorded" },
  writeFailed: { code: "caller-refused", severity: "warning", certainty: "unknown" },
  unsure: { code: "maybe-applied", severity: "warning", certainty: "unknown" },
  landedAfterAll: { code: "maybe-applied", severity: "info", certainty: "recorded" },
  tooLate: { code: "question-returned", severity: "info", certainty: "inferred" },
  notLanded: { code: "tap-not-landed", severity: "warning", certainty: "recorded" },
} as const;

function classifyPhoneTapProblem({
  outcome,
  state,
  reason,
  decidedBy,
  proof,
  tries,
}: PhoneTap): keyof typeof PHONE_TAP_FINDING_KINDS | null {
  if (reason?.endsWith("403 caller-refused")) return "callerRefused";
  if (outcome === "unknown") return "unsure";
  if (outcome === "landed") {
    const doubted = tries > 1 || (proof !== null && ["unknown", "maybe-applied", "pending"].includes(state));
    return doubted ? "landedAfterAll" : null;
  }
  if (outcome !== "not-landed") return null;
  if (reason?.startsWith("write_failed")) return "writeFailed";
  return (state === "too-late" && !decidedBy) || reason?.startsWith("ask_gone") ? "tooLate" : "notLanded";
}

/**
 * Yields findings about taps (actions that the user sent from the phone) that failed or whose outcome was in doubt.
 * Taps with the same agent and the same kind of failure share one finding, which describes the newest of them.
 */
export function* phoneTapFindings({ taps, now }: CollieEvidence): Iterable<UntranslatedFinding> {
  for (const [tap, ...older] of groupBy(taps, (tap) => `${classifyPhoneTapProblem(tap)} ${tap.agent}`).values()) {
    const kind = tap && classifyPhoneTapProblem(tap);
    if (!tap || !kind) continue;
    const { act, agent, paneId, at, proof } = tap;
    // Collie keeps its records of phone actions for a week, so a failure may no longer matter. Lower its severity to
    // `info` if it is over a day old, or if the agent has since accepted another action.
    const lastLanded = taps.find(
      (one) => one.outcome === "landed" && (agent ? one.agent === agent : one.paneId === paneId),
    );
    const isHistory = at === null || now - at > DAY || (lastLanded?.at ?? 0) > at;
    const subject = say("collie.tap.subject", {
      act,
      named: agent !== null,
      agent,
      time: at === null ? "?" : timePhraseValue(at),
    });
    const state = kind === "notLanded" ? FAILED_PHONE_TAP_STATES.find((failed) => failed === tap.state) : null;
    const text = [
      say(`collie.finding.tap.${kind}`, { subject }),
      state ? say(`collie.tap.state.${state}`) : null,
      proof && say(`collie.tap.proof.${proof}`),
      older.length > 0 && say("collie.finding.tap.older", { count: older.length }),
    ];
    const { code, severity, certainty } = PHONE_TAP_FINDING_KINDS[kind];
    const files = tap.files.map((label) => ({ label, href: collieLinks.at(colliePageAnchors.tap(tap.requestId)) }));
    const steps = kind === "landedAfterAll" ? [] : [createRemedyStep(`collie.step.tap.${kind}`)];
    yield createFinding(code, [isHistory ? "info" : severity, certainty], text, files, ...steps);
  }
}
