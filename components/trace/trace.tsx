// Renders a task's steps, with details for the selected step. Steps are radio buttons, so no JavaScript is needed.
import { type CSSProperties, Fragment, type ReactNode } from "react";
import type { Action, ActionDetail } from "@/lib/actions/action";
import { buildTraceSpans, type TraceSpan } from "@/lib/actions/spans";
import { CallDetailPanel, CallTabRadioButtons, TaskEndDetailPanel } from "./inspectors";
import type { TaskProps } from "./model";
import {
  fitScaleToSpans,
  gridSpacingCssPercent,
  TimeRuler,
  type TimeScale,
  WaterfallLegend,
  WaterfallRowCells,
} from "./waterfall";

interface Props extends TaskProps {
  /** A name that is unique on the page, used to name the trace's radio buttons. */
  name: string;
  /** The step that is selected at first: a tool call's id, or "answer" for the end of the task. */
  selection: string;
  tab?: string;
  /**
   * The tool call details that have been loaded. A task's page loads them only for calls near the selected step,
   * whereas an incident has them for every call.
   */
  details: ActionDetail[];
  /**
   * Set only when the task is shown in an incident, where calls can be linked to and pinned. `anchorAt` returns the
   * HTML id for the call at an index, and `tools` returns the buttons to show in that call's heading.
   */
  pinning?: { anchorAt(place: number): string; tools(anchor: string): ReactNode };
  /** When only some of the task's calls are listed, `earlier` is rendered above them and `later` below them. */
  earlier?: ReactNode;
  later?: ReactNode;
}

/**
 * A step of a task that the user can select: a tool call or the final answer. Its radio button has a separate
 * `radioId`, because an HTML id must be unique and redaction can give two steps the same `id`.
 */
interface SelectableStep {
  id: string;
  radioId: string;
  action?: Action;
  anchor?: string;
}

function selectableStepsInSpan(span: TraceSpan, { name, task, pinning }: Props): SelectableStep[] {
  if (span.kind !== "calls") return span.kind === "gap" ? [] : [{ id: "answer", radioId: `${name}-answer` }];
  return span.calls.map((call) => {
    const place = task.calls.indexOf(call);
    return { id: call.action.id, radioId: `${name}-${place}`, action: call.action, anchor: pinning?.anchorAt(place) };
  });
}

/**
 * Repeated tool calls share one row, with numbered buttons for choosing among them. This many buttons are shown on each
 * side of the selected call's button.
 */
const REPEATED_CALL_BUTTONS_PER_SIDE = 7;

function RepeatedCallPicker({
  trace,
  choices,
  shown,
}: {
  trace: Props;
  choices: SelectableStep[];
  shown: SelectableStep;
}): ReactNode {
  const place = choices.indexOf(shown);
  const offered = (n: number): boolean =>
    n === 0 || n === choices.length - 1 || Math.abs(n - place) <= REPEATED_CALL_BUTTONS_PER_SIDE;
  return (
    <div className="flex flex-wrap items-center gap-0.5 text-xs text-muted">
      <span className="mr-1.5">{trace.view.t("trace.repeated", { count: choices.length })}</span>
      {choices.map((choice, n) =>
        offered(n) ? (
          <label
            key={choice.radioId}
            htmlFor={choice.radioId}
            data-current={choice === shown || undefined}
            className="flex size-6 cursor-pointer items-center justify-center rounded tabular-nums hover:bg-sunken data-current:bg-accent-tint data-current:text-accent"
          >
            {n + 1}
          </label>
        ) : (
          offered(n - 1) && "…"
        ),
      )}
    </div>
  );
}

function StepDetailPanel({
  trace,
  choices,
  choice,
}: {
  trace: Props;
  choices: SelectableStep[];
  choice: SelectableStep;
}): ReactNode {
  const { view, task, name, details, pinning } = trace;
  const { id, action, anchor } = choice;
  return (
    <div id={anchor} className="inspector group/row" data-selected={id === trace.selection || undefined}>
      <div>
        {action ? (
          <CallDetailPanel
            {...{ view, task, action }}
            trace={name}
            detail={details.find((detail) => detail.action.id === id)}
            tools={anchor && pinning?.tools(anchor)}
            repeats={choices.length > 1 && <RepeatedCallPicker trace={trace} choices={choices} shown={choice} />}
          />
        ) : (
          <TaskEndDetailPanel view={view} task={task} />
        )}
      </div>
    </div>
  );
}

function TraceRow({ trace, span, scale }: { trace: Props; span: TraceSpan; scale: TimeScale }): ReactNode {
  const { view, task, name, selection } = trace;
  const choices = selectableStepsInSpan(span, trace);
  const selected = choices.find(({ id }) => id === selection);
  const main = selected ?? choices.at(-1);
  const cells = <WaterfallRowCells view={view} task={task} span={span} scale={scale} />;
  if (!main) return <div className="trace-row">{cells}</div>;
  return (
    <div className="trace-span">
      <label htmlFor={main.radioId} className="trace-row" data-current={!!selected || undefined}>
        {cells}
      </label>
      {choices.map((choice) => (
        <Fragment key={choice.id}>
          <input
            id={choice.radioId}
            type="radio"
            name={name}
            value={view.frozen ? undefined : choice.id}
            aria-label={choice === main ? undefined : choice.action?.subject}
          />
          <StepDetailPanel trace={trace} choices={choices} choice={choice} />
        </Fragment>
      ))}
    </div>
  );
}

export function TaskStepTrace(trace: Props): ReactNode {
  const { view, task, name, earlier, later } = trace;
  const { exchange, calls, background } = task;
  const { claimedAt } = background;
  const spans = buildTraceSpans({ exchange, calls, claimedAt, earlier: !!earlier, later: !!later }, view.now);
  const scale = fitScaleToSpans(spans, (earlier && calls[0]?.action.at) || exchange.askedAt);
  // The detail panel spans all grid rows, including those of the radio buttons. The last row absorbs any extra height.
  const style = { "--rows": spans.length + calls.length + 4, "--grid": gridSpacingCssPercent(scale) } as CSSProperties;
  return (
    <div className="traced">
      <CallTabRadioButtons view={view} trace={name} chosen={trace.tab} />
      <div className="@container">
        <div className="trace" style={style}>
          <TimeRuler view={view} scale={scale} />
          {earlier}
          {/* Keys stay the same as a running task gains rows, so that a refresh keeps the user's selection. */}
          {spans.map((span, index) => (
            <Fragment key={span.kind === "calls" ? span.calls[0]?.action.id : span.kind === "gap" ? index : "answer"}>
              {span.kind === "answer" && later}
              <TraceRow trace={trace} span={span} scale={scale} />
            </Fragment>
          ))}
          <WaterfallLegend view={view} spans={spans} />
        </div>
      </div>
    </div>
  );
}
