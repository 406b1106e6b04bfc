import type { ReactNode } from "react";
import { BadgeIfProblemElseText } from "@/components/exchange/badges";
import { ChatLink } from "@/components/exchange/chat-link";
import { Table } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import { type TimelineItem, toneForLaneState } from "@/lib/queries/timeline/model";
import { laneStateLabel } from "@/lib/queries/timeline/row-labels";

const COLUMNS = ["time", "lane", "text", "state"] as const;
const LANES_SHOWN_IN_MONOSPACE = ["action", "approval", "socket"];
/** Timeline rows in these states get no state badge, because the row's category ("Starts") already says the same. */
const STATES_WITHOUT_BADGE = ["started"];

function TimelineTableRow({ view, row }: { view: View; row: TimelineItem }): ReactNode {
  const { t } = view;
  const { at, lane, state, length, text, href, conversationId } = row;
  const look = LANES_SHOWN_IN_MONOSPACE.includes(lane) ? "font-mono text-xs" : !text ? "text-muted" : "";
  const isChore = lane === "task" && !conversationId;
  return (
    <tr data-row>
      <td>
        <TimeLink view={view} at={at} />
      </td>
      <td className="text-muted">{t(`timeline.one.${isChore ? "chore" : lane}`)}</td>
      <td className="wide md:py-1">
        <Link
          view={view}
          to={href}
          title={text}
          primary
          className={`line-clamp-2 whitespace-normal wrap-anywhere hover:underline ${look}`}
        >
          {text || t(lane === "answer" && state !== "empty" ? "exchange.notKept" : "tasks.noText")}
        </Link>
        {isChore && <span className="block text-xs leading-6 text-muted">{t("who.hermit")}</span>}
        {conversationId && (
          <ChatLink
            view={view}
            id={conversationId}
            className="block truncate text-xs leading-6 text-muted hover:underline"
          />
        )}
      </td>
      <td className="md:py-1">
        {!STATES_WITHOUT_BADGE.includes(state) && (
          <BadgeIfProblemElseText tone={toneForLaneState(lane, state)}>
            {laneStateLabel(t, lane, state)}
          </BadgeIfProblemElseText>
        )}{" "}
        <span className="text-xs text-muted tabular-nums md:block">
          {row.openUntil === undefined
            ? length !== null && t.duration(length)
            : t("timeline.soFar", { length: t.duration(row.openUntil - at) })}
        </span>
      </td>
    </tr>
  );
}

/**
 * Renders the timeline's entries as a table. If `around` is a timestamp, an extra highlighted row shows where that time
 * falls among the entries.
 */
export function TimelineTable({
  view,
  rows,
  around,
}: {
  view: View;
  rows: TimelineItem[];
  around: number | null;
}): ReactNode {
  const { t, now } = view;
  const lines = rows.map((row) => <TimelineTableRow key={`${row.at} ${row.key}`} view={view} row={row} />);
  if (around !== null) {
    const moment = (
      <tr key="moment" id="moment" className="bg-accent-tint font-medium text-accent">
        <td className="h-7 tabular-nums">{t.moment(around, now)}</td>
        <td className="h-7" colSpan={COLUMNS.length - 1}>
          {t("timeline.moment")}
        </td>
      </tr>
    );
    lines.splice(rows.filter(({ at }) => at > around).length, 0, moment);
  }
  return (
    <Table stacked label={t("timeline.rows")} columns={COLUMNS.map((column) => t(`timeline.column.${column}`))}>
      {lines}
    </Table>
  );
}
