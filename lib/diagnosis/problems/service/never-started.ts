import { serveLogs } from "../../log-story";
import { cite, type Rule, restart, say } from "../rule";
import { serviceState } from "./state";

export const neverStarted: Rule = (c) => {
  const sources = [c.status, c.history, c.pidFile, ...serveLogs(c).map(({ content }) => content)];
  if (c.state !== "down" || c.runs.length > 0 || sources.some(({ state }) => state !== "absent")) return null;
  return serviceState(c, "never-started", {
    certainty: "inferred",
    title: say("never-started.title", { platform: say("platform", { adapter: c.adapter }) }),
    detail: say("never-started.detail"),
    evidence: [cite.source(c.files.status), cite.process(c)],
    steps: [restart(c)],
  });
};
