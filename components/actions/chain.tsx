import type { ReactNode } from "react";
import type { View } from "@/components/view";
import {
  type Action,
  type ApprovalHistoryStep,
  type ApprovalMismatch,
  type CallHistoryStep,
  hasCallFailed,
} from "@/lib/actions/action";
import { APPROVAL_TONES, resultLabel } from "@/lib/actions/labels";
import type { TracedCall } from "@/lib/actions/spans";
import { links } from "@/lib/base/links";
import { formatPreciseDuration } from "@/lib/i18n/precise-duration";
import type { Translator } from "@/lib/i18n/translator";
import { Badge, type Tone, ToneDot } from "../kit/badge";
import { TruncationMark } from "../kit/code";
import { IdLink, Link, TimeLink } from "../kit/link";
import { Markdown } from "../kit/markdown";
import { HighlightedText } from "../search/found";
import { ArtifactDamageNotice } from "./input-output";

interface CallHistoryStepDescription {
  tone: Tone;
  text: string;
  /** Text quoted exactly from Hermit's record. */
  quote?: string | null;
  /** The ids of related records, each with the function that builds its link. */
  ids?: [id: string | null, to: (id: string) => string][];
}

export const describeApprovalMismatch = ({ kind, harmless, newApprovalId }: ApprovalMismatch, t: Translator): string =>
  harmless
    ? t("actions.drift.harmless")
    : t.sentences(
        t(`actions.drift.${kind === "witness_drift" || kind === "fingerprint_mismatch" ? kind : "other"}`, { kind }),
        t(newApprovalId ? "actions.drift.askedAgain" : "actions.drift.notAsked"),
      );

/**
 * Returns a sentence that says who granted or denied an approval request, and when. `resolvedBy` is the string "user"
 * whenever a person decided, so that person's name is looked up in `view.people`. Any other value names a part of
 * Hermit, such as the timer that expires unanswered requests.
 */
export function describeApprovalDecision(
  { id, state, at, resolvedAt, resolvedBy }: ApprovalHistoryStep,
  view: View,
): string {
  const { t, now, people, personName = String } = view;
  if (state === "pending" || resolvedAt === null) return t("why.pending", { time: t.moment(at, now) });
  const when = { time: t.moment(resolvedAt, at), waited: formatPreciseDuration(t, resolvedAt - at) };
  if (resolvedBy !== null && resolvedBy !== "user")
    return t(`why.${state}By`, { ...when, who: t.word("why.resolver", resolvedBy) });
  const person = people?.decisions.find((decision) => decision.id === id)?.by;
  if (!person) return t.sentences(t(`why.${state}`, when), people && t("why.noName"));
  return t.sentences(
    t(`why.${state}By`, { ...when, who: personName(person) }),
    people.askedBy && people.askedBy !== person && t("who.notAsker", { asker: personName(people.askedBy) }),
  );
}

/**
 * Returns a sentence for the result of a "reconciliation", which is Hermit's later check of whether a tool call took
 * effect. If the call's outcome is unknown, the result "partial" means that Hermit found the effect after an error, so
 * that case gets its own sentence.
 */
export function describeEffectCheckResult(result: string | null, { outcome }: Action, t: Translator): string {
  if (result === "partial" && outcome === "unknown") return t("actions.check.foundAfterError");
  const said = t.word("actions.check", result ?? "ambiguous");
  return said === result ? t("actions.check.other", { result }) : said;
}

function describeExecution(action: Action, at: number, t: Translator): CallHistoryStepDescription {
  const { text, tone } = resultLabel(action, t);
  if (action.outcome === "unknown")
    return { tone, text: t(action.cutOff ? "actions.chain.cutOff" : "actions.chain.unreported") };
  const took = (action.endedAt ?? at) - at;
  return {
    tone,
    text: took > 0 ? t("actions.chain.took", { result: text, took: formatPreciseDuration(t, took) }) : text,
  };
}

function describePermissionGrant(
  { scope, at, expiresAt }: Extract<CallHistoryStep, { kind: "grant" }>,
  t: Translator,
): string {
  const where = scope.filter((name) => name !== "unknown").map((name) => t.word("actions.scope", name));
  return [
    t("actions.chain.cleared"),
    where.length > 0 && t("actions.chain.within", { scope: where.join(t("actions.comma")) }),
    expiresAt !== null && t("actions.chain.until", { time: t.moment(expiresAt, at) }),
  ]
    .filter(Boolean)
    .join("");
}

function describeCallHistoryStep(
  link: CallHistoryStep,
  { action, chain }: TracedCall,
  view: View,
): CallHistoryStepDescription {
  const { t } = view;
  switch (link.kind) {
    case "request": {
      const text = t(link.again ? "actions.chain.again" : "actions.chain.asked", { tool: action.tool });
      return { tone: "neutral", text, ids: [[link.artifactId, links.artifact]] };
    }
    case "policy": {
      const risk = link.risk && t("actions.chain.risk", { risk: t.word("actions.risk", link.risk) });
      const tone = link.verdict === "deny" || action.unaskedDeletion ? "bad" : "neutral";
      return { tone, text: `${t.word("actions.verdict", link.verdict)}${risk ?? ""}`, quote: link.reason };
    }
    case "approval": {
      const ids: CallHistoryStepDescription["ids"] = [
        [link.id, links.id],
        [link.receiptId, links.receipt],
      ];
      const quote = link.note && t.word("actions.mode", link.note);
      return { tone: APPROVAL_TONES[link.state], text: describeApprovalDecision(link, view), quote, ids };
    }
    case "refusal":
      return { tone: "bad", text: t("actions.chain.refused"), quote: link.reason };
    case "drift":
      return { tone: "warn", text: describeApprovalMismatch(link.drift, t) };
    case "grant":
      return { tone: "neutral", text: describePermissionGrant(link, t), ids: [[link.id, links.id]] };
    case "contract": {
      const undo = link.reversibility && t.word("actions.reversibility", link.reversibility);
      const text = t.sentences(t(link.reused ? "actions.chain.reused" : "actions.chain.contract"), undo);
      return { tone: "neutral", text, quote: link.effects.join(", "), ids: [[link.id, links.id]] };
    }
    case "decision": {
      const text = t("actions.chain.decided", { verdict: link.verdict });
      const repeated = chain.some((other) => other.kind === "policy" && other.reason === link.reason);
      return { tone: "neutral", text, quote: repeated ? null : link.reason, ids: [[link.id, links.id]] };
    }
    case "execution":
      return { ...describeExecution(action, link.at, t), quote: link.error };
    case "receipt": {
      const misleads = hasCallFailed(action) && (link.resultCode ?? "succeeded") === "succeeded";
      const text = t(misleads ? "actions.receipt.misleading" : "actions.chain.receipted");
      const quote = [link.resultCode, link.summary].filter(Boolean).join(": ");
      return { tone: misleads ? "warn" : "neutral", text, quote, ids: [[link.id, links.receipt]] };
    }
    case "reconciliation":
      return { tone: "neutral", text: describeEffectCheckResult(link.result, action, t), quote: link.summary };
    case "rollback": {
      const text = t.word("actions.rollback", link.status);
      const tone = link.status === "failed" ? "bad" : "warn";
      return { tone, text, quote: link.summary, ids: [[link.receiptId, links.receipt]] };
    }
  }
}

function ApprovalRequestText({
  view,
  link: { prompt, packet, state },
}: {
  view: View;
  link: ApprovalHistoryStep;
}): ReactNode {
  if (!prompt && !packet) return null;
  return (
    <details open={state === "pending"} className="mt-1">
      <summary className="w-fit text-xs text-muted hover:text-ink">{view.t("actions.chain.packet")}</summary>
      <div className="mt-1 max-w-3xl space-y-2 rounded-md border p-3">
        {prompt && <p className="font-medium">{prompt}</p>}
        <ArtifactDamageNotice view={view} damage={packet?.damage} />
        {packet && <Markdown text={packet.text} />}
        {packet?.cut && <TruncationMark view={view} />}
        {packet?.artifactId && <IdLink view={view} id={packet.artifactId} to={links.artifact} />}
      </div>
    </details>
  );
}

/** The history of a tool call from request to rollback, with a line for each step that Hermit recorded. */
export function CallAuthorizationHistory({
  view,
  action,
  chain,
}: {
  view: View;
  action: Action;
  chain: CallHistoryStep[];
}): ReactNode {
  return (
    <ol className="@container text-sm">
      {chain.map((link, index) => {
        const { tone, text, quote, ids = [] } = describeCallHistoryStep(link, { action, chain }, view);
        const name = view.t(`actions.link.${link.kind}`);
        return (
          <li key={index} className="group/link relative flex flex-wrap items-baseline gap-x-3 py-1 pl-5">
            <span className="absolute top-4 -bottom-3 left-[3.5px] border-l border-edge group-last/link:hidden" />
            <span className="absolute top-2.5 left-0 flex">
              <ToneDot tone={link.altered ? "bad" : tone} />
            </span>
            <span className="@max-2xl:hidden">
              <TimeLink view={view} at={link.at} clock />
            </span>
            <span className="w-24 shrink-0 font-medium">
              {link.eventId ? (
                <Link view={view} to={links.event(link.eventId)} className="hover:text-accent hover:underline">
                  {name}
                </Link>
              ) : (
                name
              )}
            </span>
            <div className="min-w-0 grow basis-48 wrap-anywhere">
              <p className="flex flex-wrap items-baseline gap-x-2">
                <span className="first-letter:uppercase">{text}</span>
                {link.altered && <Badge tone="bad">{view.t("actions.flag.eventAltered")}</Badge>}
                {quote && (
                  <span className="basis-full text-muted">
                    <HighlightedText terms={view.found} text={quote} />
                  </span>
                )}
              </p>
              <p className="flex flex-wrap gap-x-2 empty:hidden">
                {ids.map(
                  ([id, to]) =>
                    id && (
                      <Link
                        key={id}
                        view={view}
                        to={to(id)}
                        className="font-mono text-[11px] text-muted underline decoration-edge underline-offset-2 hover:text-accent"
                      >
                        {id}
                      </Link>
                    ),
                )}
              </p>
              {link.kind === "approval" && <ApprovalRequestText view={view} link={link} />}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
