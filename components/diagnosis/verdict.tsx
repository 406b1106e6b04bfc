import type { ComponentProps, ReactNode } from "react";
import type { View } from "@/components/view";
import type { Finding } from "@/lib/base/findings";
import { verdictLabel } from "@/lib/diagnosis/verdict";
import type { StatementsByEvidenceCategory as Lines, Verdict } from "@/lib/queries/diagnosis/word-diagnosis";
import { TONE_BACKGROUND_CLASSES, TONE_TEXT_CLASSES, type Tone, ToneDot } from "../kit/badge";
import { Link } from "../kit/link";
import { EvidenceLinks, NextSteps } from "./findings";
import { TextWithNoWrapPhrases } from "./prose";

const VERDICT_TONES: Record<string, Tone> = {
  "no-fault-found": "good",
  working: "accent",
  starting: "accent",
  "never-started": "neutral",
  "cannot-verify": "warn",
  "exit-unknown": "warn",
  "awaiting-approval": "warn",
};

export const verdictTone = (code: string): Tone => VERDICT_TONES[code] ?? "bad";

/** The coloured status label before a verdict's headline, or above it on a phone. */
export const VerdictLabel = ({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode => (
  <p
    className={`mr-3 flex h-7 w-fit items-center gap-2 rounded-md px-2.5 text-sm font-semibold max-sm:mb-2 sm:float-left ${TONE_TEXT_CLASSES[tone]} ${TONE_BACKGROUND_CLASSES[tone]}`}
  >
    <ToneDot tone={tone} />
    {children}
  </p>
);

/** The "what to do" steps at the bottom of a verdict's card. */
export const NextStepsSection = (props: ComponentProps<typeof NextSteps>): ReactNode =>
  props.steps.length > 0 && (
    <section className="flex gap-x-5 gap-y-1 border-t px-5 py-2.5 max-md:flex-col md:items-baseline">
      <h2 className="shrink-0 text-sm font-semibold">{props.view.t("diagnose.next")}</h2>
      <div className="min-w-0 grow [&_.button]:h-7">
        <NextSteps {...props} />
      </div>
    </section>
  );

/** The verdict's label and headline, followed by its explanation and the links to its evidence. */
export function VerdictText({
  view,
  verdict,
  children,
}: {
  view: View;
  /** Extra content for the line that holds the evidence links. */
  children?: ReactNode;
  verdict: Pick<Finding, "code" | "certainty" | "evidence"> &
    Pick<Verdict, "headline" | "detail"> & { troubled?: boolean };
}): ReactNode {
  // An incident's page already uses `h1` for the incident's title, so there the verdict's headline is an `h2`.
  const Headline = view.frozen ? "h2" : "h1";
  const tone = verdictTone(verdictLabel(verdict));
  return (
    <div className="min-w-0 grow space-y-1.5" data-verdict={verdict.code}>
      <div>
        <VerdictLabel tone={tone}>{view.t.word("verdict", verdictLabel(verdict))}</VerdictLabel>
        <Headline className="text-lg leading-7 font-semibold tracking-tight text-pretty wrap-anywhere sm:text-xl sm:leading-7">
          <TextWithNoWrapPhrases text={verdict.headline} />
        </Headline>
      </div>
      <p className="leading-normal text-muted wrap-anywhere">
        <TextWithNoWrapPhrases text={verdict.detail} />
      </p>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-1 *:open:order-1 *:open:basis-full [&>*>summary]:text-xs">
        <EvidenceLinks view={view} certainty={verdict.certainty} evidence={verdict.evidence} />
        {children}
      </div>
    </div>
  );
}

export function StatusLineList({ view, lines }: { view: View; lines: Lines["process"] }): ReactNode {
  return (
    <ul className="space-y-0.5 text-sm">
      {lines.map(({ text, tone, href }) => (
        <li key={text} className="flex items-baseline gap-2">
          <ToneDot tone={tone} />
          <Link view={view} to={href} className="wrap-anywhere hover:underline">
            {text}
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function ServiceStatusColumns({ view, perspectives }: { view: View; perspectives: Lines }): ReactNode {
  return (
    <div className="grid rounded-lg border bg-surface max-md:divide-y md:grid-cols-3 md:divide-x">
      {(["process", "lifecycle", "work"] as const).map((name) => (
        <section key={name} className="min-w-0 space-y-1 px-4 py-2.5">
          <h2 className="text-xs text-muted">{view.t(`perspective.${name}`)}</h2>
          <StatusLineList view={view} lines={perspectives[name]} />
        </section>
      ))}
    </div>
  );
}
