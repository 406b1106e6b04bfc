import { failedStartOf } from "../../log-story";
import { beyondGist, cite, errorGist, lastingRemedy, quoted, type Rule, say } from "../rule";

/** A later start that died before it could record anything, as on a missing module. */
export const startDied: Rule = (c) => {
  const mark = c.state !== "running" && failedStartOf(c, c.latest);
  if (!mark) return null;
  const error = mark.cause ?? mark.text;
  return {
    ...{ code: "start-died", severity: "down", role: "explanation", certainty: "inferred", facts: [mark] },
    title: say("start-died.title", { error: errorGist(error) }),
    detail: [beyondGist(error)],
    error: quoted(error, 2000),
    evidence: [cite.line(mark)],
    steps: [lastingRemedy(error) ?? { text: say("step.startDied") }],
  };
};
