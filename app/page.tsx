import type { ReactNode } from "react";
import { ProblemHistoryLink, ProblemSeenBeforeNotice } from "@/app/verdict/recurrence";
import {
  CollapsedRawError,
  CollapsedSecondaryProblems,
  DismissButton,
  ProblemPanel,
} from "@/components/diagnosis/problems";
import { NextStepsSection, ServiceStatusColumns, VerdictText, verdictTone } from "@/components/diagnosis/verdict";
import { SavedIncidentLinks, SaveIncidentButtons } from "@/components/incidents/keep-and-share";
import { TONE_TEXT_CLASSES } from "@/components/kit/badge";
import { links } from "@/lib/base/links";
import { shouldSaveEvidenceFirst, verdictLabel } from "@/lib/diagnosis/verdict";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { definePage, type PageProps } from "./define-page";
import { CheckSentMessageForm } from "./verdict/probe";
import { VerdictsIfRunningOrStopped } from "./verdict/readings";
import { RecentActivityPanel } from "./verdict/walk";
import { TimeZoneMismatchHint } from "./verdict/zone-hint";

function VerdictPage({ data, view, query }: PageProps<"/">): ReactNode {
  const { t } = view;
  const { verdict, readings, nextSteps, perspectives, recurrence } = data.diagnosis;
  const { lead, open, dismissed, notes } = data.problems;
  const followsFromLead = ({ under }: WordedProblem): boolean => under !== null && under === lead?.id;
  const keepFirst = shouldSaveEvidenceFirst(verdict);
  const kept = keepFirst && nextSteps[0]?.href;
  const keep = kept ? (
    <SavedIncidentLinks view={view} incident={kept} />
  ) : (
    <SaveIncidentButtons view={view} quiet={!keepFirst} />
  );
  // One of the suggested next steps may link to the form that checks what happened to a sent message (`links.probe`).
  // Leave that step out, because this page shows the form just below the steps.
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
            <CollapsedRawError view={view} error={lead?.error} />
            <ProblemHistoryLink view={view} recurrence={recurrence} />
            <CollapsedSecondaryProblems view={view} problems={open.filter(followsFromLead)} />
            {lead && !dismissed.some(({ id }) => id === lead.id) && <DismissButton view={view} problem={lead} />}
          </VerdictText>
          <ProblemSeenBeforeNotice view={view} recurrence={recurrence} />
          {readings && <VerdictsIfRunningOrStopped view={view} readings={readings} />}
        </div>
        <NextStepsSection view={view} steps={steps} first={keepFirst && keep} />
      </div>
      <div className="max-lg:order-1">
        <ServiceStatusColumns view={view} perspectives={perspectives} />
      </div>
      <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[minmax(0,1fr)_clamp(19rem,33%,26rem)]">
        <div className="space-y-3 lg:order-1">
          <CheckSentMessageForm view={view} probe={data.probe} sent={query.sent} />
          <ProblemPanel
            view={view}
            problems={open.filter((problem) => !followsFromLead(problem))}
            dismissed={dismissed}
            notes={notes}
          />
          {!keepFirst && keep}
          <TimeZoneMismatchHint view={view} hermitZone={data.hermitZone} />
        </div>
        <RecentActivityPanel view={view} overview={data} />
      </div>
    </div>
  );
}

export default definePage("/", VerdictPage);
