// A task as a waterfall with an inspector. A page chooses a row by a link, and an incident by a radio button.
import { type CSSProperties, Fragment, type ReactNode } from "react";
import type { ActionDetail } from "@/lib/actions/action";
import { type Span, spansOf } from "@/lib/actions/spans";
import { CallInspector, MessageInspector } from "./inspectors";
import type { TaskProps } from "./model";
import { gridOf, Legend, Ruler, type Scale, SpanCells, scaleOf } from "./waterfall";

interface Props extends TaskProps {
  /** Unique on the page. */
  name: string;
  /** A call's id, or `asked` or `answer`. */
  selection: string;
  tab?: string;
  /** A page has the selected call's, and an incident every call's. */
  details: ActionDetail[];
  /** The address that selects a row. Without it, rows are chosen in place. */
  hrefOf?(id: string): string;
  /** In an incident: the anchor of the call at a place, and what stands in its heading. */
  pinning?: { anchorOf(place: number): string; tools(anchor: string): ReactNode };
  /** What stands for the calls that are left out before and after these. */
  earlier?: ReactNode;
  later?: ReactNode;
}

/** Something that can be selected. `key` is safe in markup, where a redacted id may not be unique. */
interface Choice {
  id: string;
  key: string;
  anchor?: string;
}

function choicesIn(span: Span, { name, task, pinning }: Props): Choice[] {
  if (span.kind !== "calls") return span.kind === "gap" ? [] : [{ id: span.kind, key: `${name}-${span.kind}` }];
  return span.calls.map((call) => {
    const place = task.calls.indexOf(call);
    return { id: call.action.id, key: `${name}-${place}`, anchor: pinning?.anchorOf(place) };
  });
}

interface ChooserProps {
  trace: Props;
  choice: Choice;
  current: boolean;
  className: string;
  children: ReactNode;
}

function Chooser({ trace: { hrefOf }, choice, current, className, children }: ChooserProps): ReactNode {
  if (!hrefOf)
    return (
      <label htmlFor={choice.key} className={className} data-current={current || undefined}>
        {children}
      </label>
    );
  return (
    <a
      href={hrefOf(choice.id)}
      aria-current={current || undefined}
      data-current={current || undefined}
      data-selects
      className={className}
    >
      {children}
    </a>
  );
}

/** How many of a folded row's calls its inspector offers on either side of the shown one. */
const REPEATS_OFFERED = 7;

function Repeats({ trace, choices, shown }: { trace: Props; choices: Choice[]; shown: Choice }): ReactNode {
  const place = choices.indexOf(shown);
  const offered = (n: number): boolean => n === 0 || n === choices.length - 1 || Math.abs(n - place) <= REPEATS_OFFERED;
  return (
    <div className="flex flex-wrap items-center gap-0.5 text-xs text-muted">
      <span className="mr-1.5">{trace.view.t("trace.repeated", { count: choices.length })}</span>
      {choices.map((choice, n) =>
        offered(n) ? (
          <Chooser
            key={choice.key}
            trace={trace}
            choice={choice}
            current={choice === shown}
            className="flex size-6 cursor-pointer items-center justify-center rounded tabular-nums hover:bg-sunken data-current:bg-accent-tint data-current:text-accent"
          >
            {n + 1}
          </Chooser>
        ) : (
          offered(n - 1) && "…"
        ),
      )}
    </div>
  );
}

function Inspector({ trace, choices, choice }: { trace: Props; choices: Choice[]; choice: Choice }): ReactNode {
  const { view, task, tab, details, pinning } = trace;
  const detail = details.find(({ action }) => action.id === choice.id);
  const shared = { view, task, tab, group: `${choice.key}-tab`, tools: choice.anchor && pinning?.tools(choice.anchor) };
  const repeats = choices.length > 1 && <Repeats trace={trace} choices={choices} shown={choice} />;
  return (
    <div id={choice.anchor} className="inspector group/row" data-selected={choice.id === trace.selection || undefined}>
      <div>
        {detail ? (
          <CallInspector {...shared} detail={detail} repeats={repeats} />
        ) : (
          <MessageInspector {...shared} side={choice.id === "asked" ? "asked" : "answer"} />
        )}
      </div>
    </div>
  );
}

function Row({ trace, span, scale }: { trace: Props; span: Span; scale: Scale }): ReactNode {
  const { view, task, name, selection, hrefOf } = trace;
  const choices = choicesIn(span, trace);
  const selected = choices.find(({ id }) => id === selection);
  const main = selected ?? choices.at(-1);
  const cells = <SpanCells view={view} task={task} span={span} scale={scale} />;
  if (!main) return <div className="trace-row">{cells}</div>;
  return (
    <div className="trace-span">
      <Chooser trace={trace} choice={main} current={!!selected} className="trace-row">
        {cells}
      </Chooser>
      {(hrefOf ? choices.filter((choice) => choice === selected) : choices).map((choice) => (
        <Fragment key={choice.key}>
          {!hrefOf && (
            <input
              id={choice.key}
              type="radio"
              name={name}
              aria-label={choice === main ? undefined : choice.id}
              className="size-0 appearance-none outline-none"
            />
          )}
          <Inspector trace={trace} choices={choices} choice={choice} />
        </Fragment>
      ))}
    </div>
  );
}

export function Trace(trace: Props): ReactNode {
  const { view, task, earlier, later, hrefOf } = trace;
  const { exchange, calls, background } = task;
  const { claimedAt = null } = background ?? {};
  const spans = spansOf({ exchange, calls, claimedAt, earlier: !!earlier, later: !!later }, view.now);
  const scale = scaleOf(spans, (earlier && calls[0]?.action.at) || exchange.askedAt);
  const radios = hrefOf ? 0 : calls.length + 2;
  // The inspector spans every row of the grid, and the last row takes up its spare height.
  const style = { "--rows": spans.length + radios + 3, "--grid": gridOf(scale) } as CSSProperties;
  return (
    <div className="@container">
      <div className="trace" style={style}>
        <Ruler view={view} scale={scale} />
        {spans.map((span, index) => (
          <Fragment key={span.kind === "calls" ? `${span.calls[0]?.action.id} ${index}` : `${span.kind} ${index}`}>
            {span.kind === "answer" && later}
            <Row trace={trace} span={span} scale={scale} />
            {span.kind === "asked" && earlier}
          </Fragment>
        ))}
        <Legend view={view} spans={spans} />
      </div>
    </div>
  );
}
