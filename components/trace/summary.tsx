import type { ComponentProps, ReactNode } from "react";
import type { Action } from "@/lib/actions/action";
import type { ColouredLabel } from "@/lib/actions/labels";
import { countDeletedPaths, type TaskQuestionAnswers } from "@/lib/actions/questions";
import { isPresent } from "@/lib/base/collections";
import type { Translator } from "@/lib/i18n/translator";
import { describeApprovalDecisions } from "@/lib/queries/task/who";
import { SideEffectCards } from "../actions/questions";
import { IntegrityProblemsNotice } from "../integrity/result";
import { TaskIntegrityPanel } from "../integrity/task-integrity";
import { TONE_TEXT_CLASSES, type Tone } from "../kit/badge";
import type { TaskProps } from "./model";

interface Props extends TaskProps, ComponentProps<typeof TaskIntegrityPanel> {
  /** The side effects of the task's tool calls, such as deleting files. Null if only some of the calls were loaded. */
  questions: TaskQuestionAnswers | null;
  /** A link that loads all of the task's tool calls, for a long task of which only some calls were loaded. */
  children?: ReactNode;
}

function describeDeletions(questions: TaskQuestionAnswers, t: Translator): ColouredLabel | null {
  const { reply, deleting, attempted } = questions.deleted;
  const tried = [...deleting, ...attempted];
  if (tried.length === 0) return null;
  const count = countDeletedPaths(questions);
  const sure = count ? t("task.did.deletedCount", { count }) : t("task.did.deleted");
  const what = reply === "yes" ? sure : t(deleting.length > 0 ? "task.did.probablyDeleted" : "task.did.beganDeleting");
  const approved = tried.filter(({ approval }) => approval === "granted").length;
  const how = approved === tried.length ? "approved" : approved === 0 ? "unasked" : "partlyApproved";
  const tone = tried.some(({ unaskedDeletion }) => unaskedDeletion) ? "bad" : how === "approved" ? "neutral" : "warn";
  return { text: t(`task.did.${how}`, { what }), tone };
}

/** Summarises a task's side effects, such as deletions, writes and network use, in a few short sentences. */
function describeEffects(questions: TaskQuestionAnswers, isWorking: boolean, t: Translator): ColouredLabel[] {
  const { readOnly, deleted, reapproved, started, listsEveryCall, mayHideCall, unfinished, waiting } = questions;
  const count = (calls: Action[], effect: Action["effects"][number]): number =>
    calls.filter(({ effects }) => effects.includes(effect)).length;
  const [writes, network] = [count(readOnly.changing, "writes"), count(readOnly.changing, "network")];
  const unknown = readOnly.doubtful.filter(({ effects }) => !effects.includes("deletes")).length;
  const onlyRead = readOnly.changing.length + readOnly.doubtful.length === 0 && !mayHideCall;
  const nothing = started > 0 ? "onlyRead" : listsEveryCall ? "nothing" : "nothingListed";
  const say = (applies: unknown, text: string, tone: Tone = "neutral"): ColouredLabel | null =>
    applies ? { text, tone } : null;
  return [
    describeDeletions(questions, t),
    say(onlyRead, t(`task.did.${nothing}`, { soFar: unfinished || waiting })),
    say(writes, t("task.did.wrote", { count: writes })),
    say(network, t("task.did.network", { count: network })),
    say(
      readOnly.changing.some(({ unaskedChange }) => unaskedChange),
      t("audit.mistaken"),
      "warn",
    ),
    say(unknown, t("task.did.unknown", { count: unknown })),
    say(deleted.withheld.length, t("task.did.withheld")),
    isWorking ? say(mayHideCall, t("task.did.mayLag")) : say(mayHideCall, t("task.did.mayHide"), "warn"),
    say(
      reapproved.drifts.some(({ drift }) => !drift.harmless && drift.newApprovalId),
      t("task.did.reapproved"),
      "warn",
    ),
    say(reapproved.differing.length, t("task.did.differs"), "bad"),
  ].filter(isPresent);
}

/** Summarises what the task did in one line. Expanding it shows the supporting details and the integrity check. */
export function TaskSummaryBar({ view, task, questions, integrity, children }: Props): ReactNode {
  const { t } = view;
  const { policyProfile } = task.exchange;
  const decisions = view.people ? describeApprovalDecisions(view.people, view.personName ?? String, t) : [];
  return (
    <>
      <details className="group/summary border-t">
        <summary className="flex list-none items-start gap-4 px-4 py-2.5 text-sm -outline-offset-2 hover:bg-sunken/70">
          <span className="flex grow flex-wrap gap-x-2 gap-y-1">
            {questions ? (
              [...describeEffects(questions, task.exchange.outcome === "working", t), ...decisions].map(
                ({ text, tone }) => (
                  <span
                    key={text}
                    className={tone === "neutral" ? undefined : `font-medium ${TONE_TEXT_CLASSES[tone]}`}
                  >
                    {text}{" "}
                  </span>
                ),
              )
            ) : (
              <span>{t("task.did.unread")}</span>
            )}
            {policyProfile && policyProfile !== "default" && (
              <span className="text-muted">{t("task.profile", { profile: policyProfile })}</span>
            )}
          </span>
          <span className="flex shrink-0 items-center gap-1 text-muted">
            <span className="max-sm:sr-only">{t("task.details")}</span>
            <i aria-hidden className="icon-[ChevronDown] my-0.5 size-3.5 group-open/summary:rotate-180" />
          </span>
        </summary>
        <div className="space-y-3 border-t bg-canvas p-3">
          {questions && <SideEffectCards view={view} questions={questions} />}
          <TaskIntegrityPanel view={view} integrity={integrity} />
        </div>
      </details>
      {!questions && children && <p className="px-4 pb-2.5 text-sm">{children}</p>}
      {integrity.problems.length > 0 && (
        <div className="border-t p-3">
          <IntegrityProblemsNotice view={view} problems={integrity.problems} />
        </div>
      )}
    </>
  );
}
