// The editable "What was done" section of an incident's page in the console. It shows the suggested next steps, and
// collapsed forms in which the user records the fix and writes notes.
import type { ReactNode } from "react";
import { NextSteps } from "@/components/diagnosis/findings";
import { Collapsible } from "@/components/kit/fold";
import { withQuery } from "@/lib/base/links";
import { getProblemStatus } from "@/lib/incidents/heading";
import type { PageProps } from "../../define-page";
import { incidentEndpointUrl } from "./endpoint";
import { NotesForm } from "./notes-form";

type Props = PageProps<"/incidents/:id">;

function NotesEditor(props: Props): ReactNode {
  const { view, data, query } = props;
  const { t } = view;
  const { incident, limits } = data;
  const labels = {
    title: t("incidents.title"),
    notes: t("incidents.notes"),
    hint: t("incidents.notes.hint"),
    save: t("incidents.save"),
    saved: t("incidents.saved"),
    failed: t("incidents.saved.failed"),
    conflict: t("incidents.conflict.notSaved"),
    other: { title: t("incidents.conflict.title"), notes: t("incidents.conflict.notes") },
    empty: t("incidents.conflict.empty"),
    keepMine: t("incidents.conflict.keepMine"),
    keepOther: t("incidents.conflict.keepOther"),
  };
  const words = { title: incident.title, notes: incident.notes };
  const wasSaved = query.outcome === "saved";
  return (
    <Collapsible title={t("incidents.notes.edit")} open={wasSaved}>
      <NotesForm
        action={incidentEndpointUrl(props, "notes")}
        words={words}
        limits={limits}
        labels={labels}
        wasSaved={wasSaved}
      />
    </Collapsible>
  );
}

function RecordFixForm(props: Props): ReactNode {
  const { t } = props.view;
  const { incident, limits, canResolveByHand } = props.data;
  return (
    <Collapsible title={t("incidents.fix.edit")}>
      <form method="post" action={incidentEndpointUrl(props, "ending")} autoComplete="off" className="grid gap-2">
        <textarea
          name="fix"
          aria-label={t("history.note.title")}
          placeholder={t("history.note.placeholder")}
          defaultValue={incident.fix}
          maxLength={limits.fix}
          className="input field-sizing-content max-h-96 min-h-16"
        />
        <div className="flex flex-wrap gap-2">
          <button type="submit" className="button">
            {t("incidents.fix.save")}
          </button>
          {canResolveByHand && (
            <button type="submit" name="resolved" value={incident.ending ? "off" : "on"} className="button">
              {t(incident.ending ? "incidents.reopen" : "incidents.resolve")}
            </button>
          )}
        </div>
      </form>
    </Collapsible>
  );
}

function SuggestedNextSteps({ view, data: { incident } }: Props): ReactNode {
  const { kind, evidence, ending } = incident;
  const steps =
    kind === "hermit"
      ? (evidence.attention.find(({ isMain }) => isMain) ?? evidence).nextSteps
      : evidence.verdict.steps;
  return (
    steps.length > 0 && (
      <Collapsible title={view.t("incidents.next")} open={!ending && getProblemStatus(incident).state === "open"}>
        <NextSteps view={view} steps={steps} />
      </Collapsible>
    )
  );
}

export function IncidentFollowUpSection(props: Props): ReactNode {
  const { view, data } = props;
  return (
    <div className="space-y-1">
      <SuggestedNextSteps {...props} />
      {getProblemStatus(data.incident).state && <RecordFixForm {...props} />}
      <NotesEditor {...props} />
      {data.problem && (
        <a href={view.href(withQuery(data.problem, { home: data.home }))} className="link mt-1 inline-block text-sm">
          {view.t("incidents.history")}
        </a>
      )}
    </div>
  );
}
