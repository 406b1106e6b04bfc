import type { ReactNode } from "react";
import { OutcomeBadge, RunOutcomeBadge } from "@/components/exchange/badges";
import { Badge, type Tone } from "@/components/kit/badge";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import type { Outcome } from "@/lib/diagnosis/outcomes/request";
import type { RunOutcome } from "@/lib/diagnosis/outcomes/run";
import type { ReportEntry } from "@/lib/queries/report/model";

const ENTRY_STATE_TONES: Record<string, Tone> = {
  granted: "good",
  up: "good",
  pending: "warn",
  denied: "warn",
  down: "bad",
  deleted: "bad",
};

export function ReportEntryList({ view, entries }: { view: View; entries: ReportEntry[] }): ReactNode {
  const { t } = view;
  return (
    <ul className="divide-y text-sm">
      {entries.map(({ kind, at, state, length, text, href, error }, n) => (
        <li key={n} data-row className="flex flex-wrap items-baseline gap-x-4 gap-y-1 px-4 py-2">
          <TimeLink view={view} at={at} />
          <Link view={view} to={href} primary className="min-w-0 grow basis-48 truncate hover:underline">
            {text}
          </Link>
          {length !== null && <span className="text-muted tabular-nums">{t.duration(length)}</span>}
          {kind === "exit" || state === "killed" ? (
            <RunOutcomeBadge view={view} outcome={state as RunOutcome} />
          ) : kind === "request" || kind === "job" ? (
            <OutcomeBadge view={view} outcome={state as Outcome} />
          ) : (
            <Badge tone={ENTRY_STATE_TONES[state]}>{t.word("report.state", state)}</Badge>
          )}
          {error && <p className="w-full font-mono text-xs text-muted wrap-anywhere">{error}</p>}
        </li>
      ))}
    </ul>
  );
}
