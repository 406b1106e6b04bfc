import type { ReactNode } from "react";
import { HistoryLink, RecurrenceLine } from "@/app/verdict/recurrence";
import { Consequences, DismissButton, ProblemPanel, RawError } from "@/components/diagnosis/problems";
import { Perspectives, VerdictText, verdictTone, WhatToDo } from "@/components/diagnosis/verdict";
import { KeepAndShare, OpenAndShare } from "@/components/incidents/keep-and-share";
import { TONE_TEXT_CLASSES } from "@/components/kit/badge";
import { links } from "@/lib/base/links";
import { keepsEvidenceFirst, verdictLabel } from "@/lib/diagnosis/verdict";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { definePage, type PageProps } from "./define-page";
import { Probe } from "./verdict/probe";
import { Readings } from "./verdict/readings";
import { Walk } from "./verdict/walk";
import { ZoneHint } from "./verdict/zone-hint";

function Verdict({ data, view, query }: PageProps<"/">): ReactNode {
  const { t } = view;
  const { verdict, readings, nextSteps, perspectives, recurrence } = data.diagnosis;
  const { lead, open, dismissed, notes } = data.problems;
  const followsFromLead = ({ under }: WordedProblem): boolean => under !== null && under === lead?.id;
  const keepFirst = keepsEvidenceFirst(verdict);
  const kept = keepFirst && nextSteps[0]?.href;
  const keep = kept ? <OpenAndShare view={view} incident={kept} /> : <KeepAndShare view={view} quiet={!keepFirst} />;
  // Drop the step that links to the "check a sent message" form, because that form is just below.
  const steps = nextSteps.filter(({ href }) => href !== links.probe);
  return (
    <div className="flex flex-col gap-3">
      <title>{`${t(`verdict.${verdictLabel(verdict)}`)} · hermit-console`}</title>
      <div className="relative overflow-clip rounded-lg border bg-surface">
        <span
          className={`absolute inset-y-0 w-1 bg-current ${TONE_TEXT_CLASSES[verdictTone(verdictLabel(verdict))]}`}
        />
        <div className="space-y-2 px-5 pt-3.5 pb-2.5">
          <VerdictText view={view} verdict={verdict}>
            <RawError view={view} error={lead?.error} />
            <HistoryLink view={view} recurrence={recurrence} />
            <Consequences view={view} problems={open.filter(followsFromLead)} />
            {lead && !dismissed.some(({ id }) => id === lead.id) && <DismissButton view={view} problem={lead} />}
          </VerdictText>
          <RecurrenceLine view={view} recurrence={recurrence} />
          {readings && <Readings view={view} readings={readings} />}
        </div>
        <WhatToDo view={view} steps={steps} first={keepFirst && keep} />
      </div>
      <div className="max-lg:order-1">
        <Perspectives view={view} perspectives={perspectives} />
      </div>
      <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[minmax(0,1fr)_clamp(19rem,33%,26rem)]">
        <div className="space-y-3 lg:order-1">
          <Probe view={view} probe={data.probe} sent={query.sent} />
          <ProblemPanel
            view={view}
            problems={open.filter((problem) => !followsFromLead(problem))}
            dismissed={dismissed}
            notes={notes}
          />
          {!keepFirst && keep}
          <ZoneHint view={view} hermitZone={data.hermitZone} />
        </div>
        <Walk view={view} overview={data} />
      </div>
    </div>
  );
}

export default definePage("/", Verdict);
