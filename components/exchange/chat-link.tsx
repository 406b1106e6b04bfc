import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { Link } from "../kit/link";

interface Props {
  view: View;
  id: string;
  /** The link text for a conversation that has no name. If omitted, the conversation's id is shown. */
  otherwise?: string;
  anchor?: "#latest";
  className?: string;
}

/** Links to a conversation's page. The link shows the conversation's name, and its tooltip shows the id. */
export function ChatLink({ view, id, otherwise, anchor, className }: Props): ReactNode {
  const label = view.chatName?.(id) ?? otherwise;
  return (
    <Link
      view={view}
      to={links.conversation(id) + (anchor ?? "")}
      title={id}
      className={className ?? (label ? "link" : "link font-mono text-xs")}
    >
      {label ?? id}
    </Link>
  );
}
