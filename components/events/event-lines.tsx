import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { DisplayedEvent } from "@/lib/actions/action";
import { links } from "@/lib/base/links";
import { isBookkeepingEventType } from "@/lib/hermit/event-gist";
import { Badge } from "../kit/badge";
import { Link } from "../kit/link";
import { EventSentence } from "./sentence";

function EventLineList({ view, events }: { view: View; events: DisplayedEvent[] }): ReactNode {
  const { t } = view;
  return (
    <ol className="-mx-2 text-sm">
      {events.map((event, index) => (
        <li key={index}>
          <Link
            view={view}
            to={links.event(event.id)}
            title={event.type}
            className="flex gap-3 rounded px-2 py-1 hover:bg-sunken"
          >
            <span className="text-muted tabular-nums">{t.time(event.at)}</span>{" "}
            <span className="line-clamp-2 min-w-0 grow wrap-anywhere">
              <EventSentence says={t.word("event.says", event.type)} event={event} />
            </span>
            {event.altered && <Badge tone="bad">{t("actions.flag.eventAltered")}</Badge>}
          </Link>
        </li>
      ))}
    </ol>
  );
}

/** Lists events as sentences that link to their payloads. Routine bookkeeping events go in a collapsed section. */
export function EventLines({ view, events }: { view: View; events: DisplayedEvent[] }): ReactNode {
  const routine = events.filter(({ type, altered }) => isBookkeepingEventType(type) && !altered);
  return (
    <div className="space-y-2">
      <EventLineList view={view} events={events.filter((event) => !routine.includes(event))} />
      {routine.length > 0 && (
        <details>
          <summary className="w-fit text-xs text-muted hover:text-ink">
            {view.t("event.bookkeeping", { count: routine.length })}
          </summary>
          <EventLineList view={view} events={routine} />
        </details>
      )}
    </div>
  );
}
