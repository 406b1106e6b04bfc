import { sumBy } from "es-toolkit";
import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { DoctorRow } from "@/lib/collie/doctor";
import { collieLinks, colliePageAnchors } from "@/lib/collie/links";
import type { AgentReport } from "@/lib/collie/report";
import type { RequestKind } from "@/lib/collie/request";
import { Badge, type Tone } from "../kit/badge";
import { Panel, Table } from "../kit/layout";
import { Link } from "../kit/link";
import { Notice } from "../kit/notice";
import { QueryAgentButtons } from "./ask";
import { ConversationList, SelectedConversationView } from "./conversations";
import { DoctorCheckList } from "./doctor-rows";
import { SocketPathPermissions } from "./socket-path";

interface Props {
  view: View;
  agent: AgentReport;
}

const AGENT_STATE_TONES: Record<AgentReport["state"], Tone> = {
  ready: "good",
  starting: "warn",
  unreachable: "bad",
  "not-asked": "neutral",
};

function AgentStateBadge({ view, agent }: Props): ReactNode {
  return <Badge tone={AGENT_STATE_TONES[agent.state]}>{view.t(`collie.state.${agent.state}`)}</Badge>;
}

function AgentLoadStateLink({ view, agent }: Props): ReactNode {
  const { state, line } = agent.loaded;
  const colour = state === "loaded" || state === "unknown" ? "text-muted" : "text-bad";
  return (
    <Link
      view={view}
      to={collieLinks.at(line ? colliePageAnchors.line(line.index) : "files")}
      className={`${colour} hover:underline`}
    >
      {view.t(`collie.loaded.${state}`)}
    </Link>
  );
}

export function AgentTable({
  view,
  agents,
  rows,
}: {
  view: View;
  agents: AgentReport[];
  rows: DoctorRow[];
}): ReactNode {
  const { t } = view;
  const columns = (["agent", "state", "reason", "bridge"] as const).map((column) => t(`collie.column.${column}`));
  return (
    <Panel title={t("collie.agents")} count={agents.length} flush>
      <Table label={t("collie.agents")} columns={columns}>
        {agents.map((agent, index) => {
          const waiting = agent.conversations.list.filter(({ questions }) => questions.length > 0);
          const count = sumBy(waiting, ({ questions }) => questions.length);
          // For a Collie agent that is reached by URL, find the health check for its status request (named "hello").
          // The row shows that check's text, which says when the agent was last contacted.
          const hello =
            agent.askable &&
            rows.find(({ check }) => agent.checks.includes(check) && check.startsWith("durable-hello"));
          return (
            <tr key={index} data-row>
              <td>
                <Link
                  view={view}
                  to={collieLinks.at(colliePageAnchors.agent(agent.name))}
                  primary
                  className="link font-medium"
                >
                  {agent.name}
                </Link>
              </td>
              <td className="space-x-1">
                <AgentStateBadge view={view} agent={agent} />
                {waiting[0] && (
                  <Link view={view} to={collieLinks.conversation(agent.name, waiting[0].id)} className="">
                    <Badge tone="warn">{t("collie.questions", { count })}</Badge>
                  </Link>
                )}
              </td>
              <td className="wide">
                {hello && agent.state !== "starting"
                  ? hello.detail
                  : agent.reason && t(`collie.reason.${agent.reason}`)}
              </td>
              <td>
                <AgentLoadStateLink view={view} agent={agent} />
              </td>
            </tr>
          );
        })}
      </Table>
    </Panel>
  );
}

function QueryAgentSection({ view, agent, refused }: Props & { refused: boolean }): ReactNode {
  const { t } = view;
  const ready = agent.state === "ready";
  const subjects: RequestKind[] = [
    "hello",
    ...(ready ? ["snapshot" as const] : []),
    ...(ready && agent.history ? ["conversations" as const] : []),
  ];
  const wait = agent.closedUntil !== null && t("collie.ask.wait", { time: t.time(agent.closedUntil + 999) });
  return (
    <div className="space-y-2 border-b px-4 py-3">
      <QueryAgentButtons view={view} agent={agent} subjects={subjects} />
      {refused && wait ? (
        <Notice tone="warn">{t.sentences(t("collie.ask.refused"), wait)}</Notice>
      ) : (
        <p className="text-xs text-muted">{t.sentences(t("collie.ask.cost"), wait)}</p>
      )}
    </div>
  );
}

/** One Collie agent's panel. `refused` is true if the user's request to contact it came too soon after the last one. */
export function AgentPanel({ view, agent, rows, refused }: Props & { rows: DoctorRow[]; refused: boolean }): ReactNode {
  const title = (
    <span className="flex items-center gap-2">
      {agent.name} <AgentStateBadge view={view} agent={agent} />
    </span>
  );
  return (
    <Panel
      id={colliePageAnchors.agent(agent.name)}
      title={title}
      aside={<AgentLoadStateLink view={view} agent={agent} />}
      flush
    >
      <div className="grid lg:grid-cols-2">
        <div className="min-w-0">
          {agent.path.length > 0 && <SocketPathPermissions view={view} parts={agent.path} />}
          {agent.askable && !view.frozen && <QueryAgentSection view={view} agent={agent} refused={refused} />}
          <DoctorCheckList view={view} rows={rows} />
          <ConversationList view={view} agent={agent} />
        </div>
        <SelectedConversationView view={view} agent={agent} />
      </div>
    </Panel>
  );
}
