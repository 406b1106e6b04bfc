import type { ReactNode } from "react";
import { NextSteps } from "@/components/diagnosis/findings";
import { OtherServices } from "@/components/diagnosis/other-services";
import { Consequences, DismissButton, ProblemPanel, RawError } from "@/components/diagnosis/problems";
import { Perspectives, VerdictText, verdictTone } from "@/components/diagnosis/verdict";
import { KeepAndShare } from "@/components/incidents/keep-and-share";
import { TEXT } from "@/components/kit/badge";
import { keepsEvidenceFirst, labelOf } from "@/lib/diagnosis/verdict";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { definePage, type PageProps } from "./define-page";
import { Assumptions } from "./verdict/assumptions";
import { Probe } from "./verdict/probe";
import { Readings } from "./verdict/readings";
import { Strip } from "./verdict/strip";
import { Walk } from "./verdict/walk";

function Verdict({ data, view, query }: PageProps<"/">): ReactNode {
  const { t } = view;
  const { verdict, readings, nextSteps, perspectives } = data.diagnosis;
  const { lead, open, dismissed, notes } = data.problems;
  const followsFromLead = ({ under }: WordedProblem): boolean => under !== null && under === lead?.id;
  const keep = <KeepAndShare view={view} />;
  const keepFirst = keepsEvidenceFirst(verdict);
  return (
    <>
      <title>{`${t(`verdict.${labelOf(verdict)}`)} · hermit-console`}</title>
      <Assumptions view={view} query={query} hermitZone={data.hermitZone} />
      <div className="relative grid overflow-clip rounded-lg border bg-surface lg:grid-cols-3">
        <span className={`absolute inset-y-0 w-1 bg-current ${TEXT[verdictTone(labelOf(verdict))]}`} />
        <div className="min-w-0 space-y-2 p-5 pl-6 lg:col-span-2">
          <VerdictText view={view} verdict={verdict} />
          <RawError view={view} error={lead?.error} />
          {readings && <Readings view={view} readings={readings} />}
          <Consequences view={view} problems={open.filter(followsFromLead)} />
        </div>
        <section className="min-w-0 space-y-2.5 px-4 py-5 max-lg:border-t max-lg:pl-6 lg:border-l">
          <h2 className="eyebrow">{t("diagnose.next")}</h2>
          <NextSteps view={view} steps={nextSteps} first={keepFirst && keep} />
          {!keepFirst && keep}
          {lead && !dismissed.some(({ id }) => id === lead.id) && <DismissButton view={view} problem={lead} />}
        </section>
      </div>
      {data.others.length > 0 && <OtherServices view={view} others={data.others} />}
      <ProblemPanel
        view={view}
        id="attention"
        title={t("problems.others")}
        problems={open.filter((problem) => !followsFromLead(problem))}
        dismissed={dismissed}
      />
      <Perspectives view={view} perspectives={perspectives} />
      {data.strip && <Strip view={view} strip={data.strip} />}
      <div className="grid items-start gap-4 lg:grid-cols-3">
        <div className="min-w-0 lg:col-span-2">
          <Walk
            view={view}
            walk={data.walk}
            lastReplyId={data.lastDeliveredId}
            unread={perspectives.work[0]?.text ?? ""}
          />
        </div>
        <div className="min-w-0 space-y-4">
          <ProblemPanel view={view} id="notes" title={t("problems.notes")} problems={notes} />
          <Probe view={view} probe={data.probe} sent={query.sent} />
        </div>
      </div>
    </>
  );
}

export default definePage("/", Verdict);
