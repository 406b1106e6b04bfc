import type { ReactNode } from "react";
import { BadgeIfProblemElseText } from "@/components/exchange/badges";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import type { ColouredLabel } from "@/lib/actions/labels";
import { links } from "@/lib/base/links";
import type { AuditCallWithDetails } from "@/lib/queries/audit/calls";

export const LabelBadge = ({ label: { text, tone } }: { label: ColouredLabel }): ReactNode => (
  <BadgeIfProblemElseText tone={tone}>{text}</BadgeIfProblemElseText>
);

/**
 * Renders a link that opens a tool call on its task's page. The link text is the name of the person who requested the
 * task. If no person is recorded, it is the name of the task's chat or scheduled job.
 */
export function RequesterLink({ view, call }: { view: View; call: AuditCallWithDetails }): ReactNode {
  const chat = (call.chat && view.chatName?.(call.chat)) || view.t("exchange.task");
  return (
    <Link
      view={view}
      to={links.call(call.taskId, call.id)}
      title={chat}
      className="inline-block max-w-48 truncate align-bottom hover:underline"
    >
      {call.askedBy?.name ?? chat}
    </Link>
  );
}

export function ToolCallLink({
  view,
  call,
  primary,
}: {
  view: View;
  call: AuditCallWithDetails;
  primary?: boolean;
}): ReactNode {
  return (
    <Link
      view={view}
      to={call.href}
      title={call.subject}
      primary={primary}
      className={`font-mono text-xs ${primary ? "hover:underline" : "link"}`}
    >
      {call.subject}
    </Link>
  );
}
