import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Finding } from "@/lib/base/findings";
import { labelOf } from "@/lib/diagnosis/verdict";
import type { Perspectives as Lines, Verdict } from "@/lib/queries/diagnosis/wording";
import { Dot, TEXT, type Tone } from "../kit/badge";
import { Link } from "../kit/link";
import { Basis } from "./findings";

const TONES: Record<string, Tone> = {
  "no-fault-found": "good",
  working: "accent",
  starting: "accent",
  "never-started": "neutral",
  "cannot-verify": "warn",
  "exit-unknown": "warn",
  "awaiting-approval": "warn",
};

export const verdictTone = (code: string): Tone => TONES[code] ?? "bad";

/** What happened in one sentence, then why we think so. */
export function VerdictText({
  view,
  verdict,
}: {
  view: View;
  verdict: Pick<Finding, "code" | "certainty" | "evidence"> &
    Pick<Verdict, "headline" | "detail"> & { troubled?: boolean };
}): ReactNode {
  // An incident has a title of its own above the verdict.
  const Headline = view.frozen ? "h2" : "h1";
  const tone = verdictTone(labelOf(verdict));
  return (
    <div className="min-w-0 space-y-2" data-verdict={verdict.code}>
      <p className={`flex items-center gap-2 text-sm font-semibold tracking-wide uppercase ${TEXT[tone]}`}>
        <Dot tone={tone} />
        {view.t.word("verdict", labelOf(verdict))}
      </p>
      <Headline className="text-xl leading-snug font-semibold tracking-tight text-pretty wrap-anywhere sm:text-2xl">
        {verdict.headline}
      </Headline>
      <p className="leading-relaxed text-muted wrap-anywhere">{verdict.detail}</p>
      <Basis view={view} certainty={verdict.certainty} evidence={verdict.evidence} />
    </div>
  );
}

export function Statements({ view, lines }: { view: View; lines: Lines["process"] }): ReactNode {
  return (
    <ul className="space-y-1 text-sm">
      {lines.map(({ text, tone, certainty, href }) => (
        <li key={text} className="flex items-baseline gap-2">
          <Dot tone={tone} />
          <Link
            view={view}
            to={href}
            title={view.t(`certainty.${certainty}.meaning`)}
            className="wrap-anywhere hover:underline"
          >
            {text}
          </Link>
          {certainty === "inferred" && <span className="text-xs text-muted">{view.t("certainty.inferred")}</span>}
        </li>
      ))}
    </ul>
  );
}

export function Perspectives({ view, perspectives }: { view: View; perspectives: Lines }): ReactNode {
  return (
    <div className="grid rounded-lg border bg-surface max-md:divide-y md:grid-cols-3 md:divide-x">
      {(["process", "lifecycle", "work"] as const).map((name) => (
        <section key={name} className="min-w-0 space-y-1.5 px-4 py-3">
          <h2 className="eyebrow">{view.t(`perspective.${name}`)}</h2>
          <Statements view={view} lines={perspectives[name]} />
        </section>
      ))}
    </div>
  );
}
