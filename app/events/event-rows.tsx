import { memo, type ReactNode } from "react";
import { EventSentence } from "@/components/events/sentence";
import { links, withQuery } from "@/lib/base/links";
import { formatWallClock } from "@/lib/i18n/clock";
import type { ListedEvent } from "@/lib/queries/events";

const ROW_HEIGHT_PIXELS = 28;

export interface EventRowOptions {
  /** The query string to add to every link, which keeps the current home, language and time zone. */
  carried: string;
  showTask: boolean;
  zone: string;
  /** The translated label for an event whose hash does not match its content. */
  altered: string;
}

/** Renders one fetched page of events as rows. The browser skips laying out these rows while they are off screen. */
export const EventRows = memo(function EventRows({
  rows,
  carried,
  showTask,
  zone,
  altered,
}: EventRowOptions & { rows: ListedEvent[] }): ReactNode {
  const href = (path: string): string => withQuery(path, Object.fromEntries(new URLSearchParams(carried)));
  return (
    <ol className="event-rows" style={{ containIntrinsicHeight: `${rows.length * ROW_HEIGHT_PIXELS}px` }}>
      {rows.map((event) => (
        <li key={event.seq} data-row>
          <span>{event.seq}</span>
          <a href={href(links.around(event.at))}>{formatWallClock(zone, event.at)}</a>
          <a href={href(links.event(event.id))} data-primary>
            {event.altered && <strong className="text-bad">{altered} · </strong>}
            <EventSentence says={event.says ?? event.type} event={event} />
          </a>
          <code>{event.type}</code>
          {showTask && (
            <span className="w-32 shrink-0 font-mono max-md:hidden">
              {event.taskId && (
                <a href={href(links.task(event.taskId))} className="link">
                  {event.taskId}
                </a>
              )}
            </span>
          )}
        </li>
      ))}
    </ol>
  );
});
