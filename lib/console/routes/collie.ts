import { type CollieEvidence, gatherCollie, type Inquiry } from "@/lib/collie/evidence";
import { anchors } from "@/lib/collie/links";
import { judgeCollie } from "@/lib/collie/report";
import { SUBJECTS } from "@/lib/collie/request";
import { ensureFolder } from "@/lib/store/folder";
import { Failure } from "@/lib/values/failure";
import { withQuery } from "@/lib/values/links";
import type { Context, Endpoints, Pages, Query } from "../context";
import { choiceParam } from "../params";

/** No URL agent is asked unless `send` says so. */
async function gather(
  { settings }: Context,
  { agent, conversation }: Query,
  send?: Inquiry["send"],
): Promise<CollieEvidence> {
  if (!settings.collie) throw new Failure("not-found", "error.noPage");
  const chosen = agent && conversation ? { agent, conversation } : undefined;
  return gatherCollie(settings.collie, { memory: ensureFolder("collie"), chosen, send });
}

const formOf = async (request: Request): Promise<Query> =>
  Object.fromEntries(new URLSearchParams(await request.text()));

export const pages = {
  "/collie": async (context) => {
    const { agent, conversation } = context.query;
    const evidence = await gather(context, context.query);
    const named = evidence.agents.find(({ name }) => name === agent);
    if (agent && !named) throw new Failure("not-found", "error.notFound", { id: agent });
    // An agent that is not asked, or is down, may well have the conversation.
    if (
      conversation &&
      named?.conversations.listed &&
      named.transport.kind === "socket" &&
      !named.conversations.chosen
    ) {
      throw new Failure("not-found", "error.notFound", { id: conversation });
    }
    return judgeCollie(evidence, context.t);
  },
} satisfies Pages;

export const endpoints = {
  "POST /api/collie/ask": async (context, request) => {
    const form = await formOf(request);
    const { agent = "", conversation } = form;
    const subject = choiceParam(form, "subject", SUBJECTS) ?? "hello";
    const asked = (await gather(context, form, { subject, agent })).agents.find(({ name }) => name === agent);
    if (!asked) throw new Failure("not-found", "error.notFound", { id: agent });
    const refused = asked.sent ? undefined : agent;
    const back = withQuery(`/collie#${anchors.agent(agent)}`, { agent, conversation, refused });
    return new Response(null, { status: 303, headers: { location: context.view.href(back) } });
  },
} satisfies Endpoints;
