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
  /** True for the main link of a table or list row, which gets the focus when the arrow keys move to that row. */
  primary?: boolean;
  /** True if the link points to the current page. Sets `aria-current`. */
  current?: boolean;
  children: ReactNode;
}

/**
 * Links to a page of the console. An exported or shared incident (`view.frozen`) has no console to link to, so there it
 * renders plain text, unless `to` is a `#fragment` on the same page.
 */
export function Link({ view, to, className = "link", title, primary, current, children }: LinkProps): ReactNode {
  if (view.frozen && !to.startsWith("#"))
    return <span className={className.replace(/\blink\b|\bhover:\S+/g, "")}>{children}</span>;
  return (
    <a
      href={view.href(to)}
      className={className}
      // Add these attributes only when they have a value. Written as ordinary props, the undefined ones would still be
      // serialised into the page's React data, once for every link.
      {...(title && { title })}
      {...(primary && { "data-primary": true })}
      {...(current && { "aria-current": "page" })}
    >
      {children}
    </a>
  );
}

/**
 * Renders an id as a link. Unless `to` is given, the link opens the page for that record, or the raw ledger row if the
 * record has no page.
 */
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

/** Shows a time in the user's zone, as a link to the timeline at that time. With `clock` set, the date is omitted. */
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
 * Matches a Hermit id, a conversation id, or a `principal_…` id (unless it is used as a JSON key). The pattern is one
 * capture group, so `split` returns the matches at odd indexes.
 */
const LINKABLE_ID_PATTERN = new RegExp(
  String.raw`\b(${HERMIT_ID_PATTERN}|${CONVERSATION_ID_PATTERN}|principal_\w+\b(?!":))`,
);
const MAX_LINKED_IDS = 500;

/**
 * Renders text, turning each Hermit id in it into a link. An id that starts with `req_` has no ledger row of its own,
 * so its link also carries `taskId`, which tells the target page which task to search.
 */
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
