// In an incident, a task with many tool calls shows only its latest calls in full. This file renders the earlier calls
// as a compact list.
import type { ReactNode } from "react";
import type { ActionDetail } from "@/lib/actions/action";
import { isPresent } from "@/lib/base/collections";
import type { TranslatedStoredTask } from "@/lib/incidents/format/incident";
import { shouldShowPermissionDecisions } from "@/lib/incidents/listed-calls";
import { CallWarnings } from "../actions/action-body";
import { CallAuthorizationHistory } from "../actions/chain";
import { DiffView } from "../actions/diff";
import { ArtifactDamageNotice } from "../actions/input-output";
import { TONE_TEXT_CLASSES } from "../kit/badge";
import { TruncationMark } from "../kit/code";
import { SubagentCalls } from "../trace/subagent";
import { callStatusLabel } from "../trace/waterfall";
import type { IncidentView } from "./row";

interface Props {
  view: IncidentView;
  task: TranslatedStoredTask;
  /** The number of tool calls to list, starting with the task's first call. */
  count: number;
  anchorAt(place: number): string;
}

function IncidentCallRow({
  view,
  task,
  call,
  anchor,
}: Pick<Props, "view" | "task"> & { call: ActionDetail; anchor: string }): ReactNode {
  const { action, input, output, change, chain } = call;
  const { text, tone } = callStatusLabel(action, { view, task });
  const texts = [
    !change && input?.text !== action.subject && input,
    output?.stdout,
    output?.stderr,
    output?.result,
  ].filter(isPresent);
  const subagent = task.background.subagents.find(({ actionId }) => actionId === action.id);
  return (
    <details id={anchor}>
      <summary>
        <time>{view.t.time(action.at)}</time>
        <code>{action.subject}</code>
        <span className={TONE_TEXT_CLASSES[tone]}>{text}</span>
      </summary>
      {action.damage && <ArtifactDamageNotice view={view} damage={action.damage} />}
      <CallWarnings view={view} detail={call} />
      {subagent && <SubagentCalls view={view} subagent={subagent} />}
      {change && <DiffView view={view} diff={change.diff} />}
      {texts.map(
        (one, index) =>
          one.text && (
            <pre key={index}>
              {one.text}
              {one.cut && <TruncationMark view={view} />}
            </pre>
          ),
      )}
      {shouldShowPermissionDecisions(call) && <CallAuthorizationHistory view={view} action={action} chain={chain} />}
    </details>
  );
}

export function CompactToolCallList({ view, task, count, anchorAt }: Props): ReactNode {
  return (
    <div className="border-y">
      <p className="px-4 py-1.5 text-xs text-muted">{view.t("trace.listedCalls", { count })}</p>
      <div className="call-list">
        {task.calls.slice(0, count).map((call, place) => (
          <IncidentCallRow key={place} view={view} task={task} call={call} anchor={anchorAt(place)} />
        ))}
      </div>
    </div>
  );
}
