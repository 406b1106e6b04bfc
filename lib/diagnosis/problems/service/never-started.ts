import { getServiceLogs } from "../../log-story";
import { cite, type Rule, restartStep, say } from "../rule";
import { serviceStateProblem } from "./state";

export const serviceNeverStarted: Rule = (c) => {
  const sources = [c.status, c.history, c.pidFile, ...getServiceLogs(c).map(({ content }) => content)];
  if (c.state !== "down" || c.runs.length > 0 || sources.some(({ state }) => state !== "absent")) return null;
  return serviceStateProblem(c, "never-started", {
    certainty: "inferred",
    title: say("never-started.title", { platform: say("platform", { adapter: c.adapter }) }),
    detail: say("never-started.detail"),
    evidence: [cite.source(c.files.status), cite.process(c)],
    steps: [restartStep(c)],
  });
};
