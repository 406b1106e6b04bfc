import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { linkById, links, withQuery } from "@/lib/base/links";
import { joinAdapterPatterns } from "@/lib/hermit/adapters";

interface LinkProps {
  view: View;
  /** The link's target, built with the helpers in `lib/base/links.ts`. */
  to: string;
  className?: string;
  title?: string;
  /** The link that arrow keys land on in its row. */
  primary?: boolean;
  /** True if the link points to the current page. Sets `aria-current`. */
  current?: boolean;
  children: ReactNode;
}

/** A link into the console. In a frozen incident it is plain text, unless it leads to a row of the same page. */
export function Link({ view, to, className = "link", title, primary, current, children }: LinkProps): ReactNode {
  if (view.frozen && !to.startsWith("#"))
    return <span className={className.replace(/\blink\b|\bhover:\S+/g, "")}>{children}</span>;
  return (
    <a
      href={view.href(to)}
      className={className}
      // Spread these only when set: React would serialise each undefined attribute into the page, for every link.
      {...(title && { title })}
      {...(primary && { "data-primary": true })}
      {...(current && { "aria-current": "page" })}
    >
      {children}
    </a>
  );
}

/** An id as a link. By default it leads to the id's own page, or else to the ledger row that has it. */
export function IdLink({
  view,
  id,
  to = links.id,
}: {
  view: View;
  id: string;
  to?: (id: string) => string;
}): ReactNode {
  return (
    <Link view={view} to={to(id)} className="link font-mono text-xs">
      {id}
    </Link>
  );
}

/** A time in the chosen zone, leading to the timeline around it. `clock` leaves out the date. */
export function TimeLink({ view, at, clock }: { view: View; at: number; clock?: boolean }): ReactNode {
  const { t, now } = view;
  const title = t("kit.around", { time: t.dateTime(at), zone: t.zone });
  return (
    <Link
      view={view}
      to={links.around(at)}
      title={title}
      className="whitespace-nowrap text-muted tabular-nums hover:text-accent hover:underline"
    >
      {clock ? t.time(at) : t.moment(at, now)}
    </Link>
  );
}

interface PreviousNextLinksProps {
  view: View;
  kind: "event" | "actions";
  ids: Record<"previous" | "next", string | null>;
}

/** "Previous" and "Next" buttons for the page of an event or a tool call. */
export const PreviousNextLinks = ({ view, kind, ids }: PreviousNextLinksProps): ReactNode =>
  (["previous", "next"] as const)
    .filter((side) => ids[side])
    .map((side) => (
      <Link key={side} view={view} to={links[kind === "event" ? kind : "action"](ids[side] ?? "")} className="button">
        {view.t(`${kind}.${side}`)}
      </Link>
    ));

const PLATFORM_ID_PATTERNS = (["chat", "user", "message"] as const).map((kind) =>
  joinAdapterPatterns(({ ids }) => ids?.[kind]),
);
const HERMIT_ID_PATTERN = String.raw`(?!${PLATFORM_ID_PATTERNS.join("|")})[a-z][a-z_]{1,24}_[0-9a-f]{12}\b`;
const CONVERSATION_ID_PATTERN = joinAdapterPatterns(({ conversationId }) => conversationId);
/**
 * Matches a Hermit id, a conversation id, or a principal id that is not a JSON key. `split` puts them at odd indexes.
 */
const LINKABLE_ID_PATTERN = new RegExp(
  String.raw`\b(${HERMIT_ID_PATTERN}|${CONVERSATION_ID_PATTERN}|principal_\w+\b(?!":))`,
);
const MAX_LINKED_IDS = 500;

/** Text in which each id is a link. `taskId` says where to look for an id that has no row of its own. */
export function TextWithLinkedIds({
  view,
  text,
  taskId,
}: {
  view: View;
  text: string;
  taskId?: string | null;
}): ReactNode {
  const to = (id: string): string => withQuery(linkById(id), { task: id.startsWith("req_") ? taskId : null });
  return text
    .split(LINKABLE_ID_PATTERN)
    .map((part, index) =>
      index % 2 === 1 && index < 2 * MAX_LINKED_IDS ? <IdLink key={index} view={view} id={part} to={to} /> : part,
    );
}
