import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { api } from "@/lib/base/links";
import type { AgentReport } from "@/lib/collie/report";
import type { RequestKind } from "@/lib/collie/request";

interface Props {
  view: View;
  agent: AgentReport;
  subjects: RequestKind[];
  conversation?: string;
}

/** Buttons that each send one request to a Collie agent reached by URL. Pages never contact such an agent otherwise. */
export function QueryAgentButtons({ view, agent, subjects, conversation }: Props): ReactNode {
  if (view.frozen || !agent.askable) return null;
  return (
    <form method="post" action={view.href(api.askCollie)} className="flex flex-wrap gap-2">
      <input type="hidden" name="agent" value={agent.name} />
      {conversation && <input type="hidden" name="conversation" value={conversation} />}
      {subjects.map((subject) => (
        <button key={subject} type="submit" name="subject" value={subject} className="button">
          {view.t(`collie.ask.${subject}`)}
        </button>
      ))}
    </form>
  );
}
