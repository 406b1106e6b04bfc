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

/**
 * Renders buttons that each send one request to a Collie agent that is reached by URL. The console's pages contact such
 * an agent only when the user presses one of these buttons.
 */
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
