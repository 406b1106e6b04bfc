import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { colliePageAnchors } from "@/lib/collie/links";
import type { PhoneTap, PhoneTapOutcome } from "@/lib/collie/taps";
import { Badge, type Tone } from "../kit/badge";
import { Panel } from "../kit/layout";
import { EmptyState } from "../kit/notice";
import { CollapsibleSection } from "./fold";
import { TranscriptItemTime } from "./items";

const MAX_PHONE_TAPS_SHOWN = 8;
const TAP_OUTCOME_TONES: Record<PhoneTapOutcome, Tone> = {
  landed: "good",
  "not-landed": "bad",
  unknown: "warn",
  "on-its-way": "accent",
};

function PhoneTapRow({ view, tap }: { view: View; tap: PhoneTap }): ReactNode {
  const { t } = view;
  const { requestId, at, agent, paneId, act, what, question, outcome, state, reason, decidedBy, proof, tries } = tap;
  const why = t.sentences(
    t.word("collie.tap.state", state),
    decidedBy && t("collie.tap.decided", { by: t.word("collie.closedBy", decidedBy) }),
    proof && t(`collie.tap.proof.${proof}`),
  );
  const source = [[agent, paneId].filter(Boolean).join(" / "), requestId, ...tap.files];
  return (
    <li
      id={colliePageAnchors.tap(requestId)}
      data-row
      className="flex flex-wrap gap-x-3 gap-y-1 border-t px-4 py-2 text-sm first:border-0"
    >
      <span className="flex w-24 shrink-0">
        <Badge tone={TAP_OUTCOME_TONES[outcome]}>{t(`collie.outcome.${outcome}`)}</Badge>
      </span>
      <div className="min-w-0 grow basis-64 space-y-0.5 wrap-anywhere">
        <p>
          <span className="font-medium">{t.word("collie.act", act)}</span>{" "}
          {[question, what].filter(Boolean).join(" → ")}
        </p>
        <p className="text-muted">
          {why} {reason && <code className="text-ink">{reason}</code>}
        </p>
        <p className="text-xs text-muted">
          {[...source, tries > 1 && t("collie.tap.tries", { count: tries })].filter(Boolean).join(" · ")}
        </p>
      </div>
      <TranscriptItemTime view={view} at={at} />
    </li>
  );
}

export function PhoneTapsPanel({ view, taps, count }: { view: View; taps: PhoneTap[]; count: number }): ReactNode {
  const { t } = view;
  const rows = taps.map((tap) => <PhoneTapRow key={tap.requestId} view={view} tap={tap} />);
  return (
    <Panel id="taps" title={t("collie.taps")} count={count} flush>
      {count === 0 ? <EmptyState>{t("collie.taps.none")}</EmptyState> : <ul>{rows.slice(0, MAX_PHONE_TAPS_SHOWN)}</ul>}
      {count > MAX_PHONE_TAPS_SHOWN && (
        <CollapsibleSection title={t("collie.taps.older", { count: count - MAX_PHONE_TAPS_SHOWN })}>
          <ul>{rows.slice(MAX_PHONE_TAPS_SHOWN)}</ul>
          {count > taps.length && <EmptyState>{t("collie.taps.cut", { count: count - taps.length })}</EmptyState>}
        </CollapsibleSection>
      )}
    </Panel>
  );
}
