// The failure that the model's next call will meet too, by the newest calls from any channel.
import { takeWhile } from "@/lib/base/collections";
import type { Exchange } from "@/lib/hermit/exchanges";
import { causeOfModelError, modelCauseOf } from "../../causes";
import { modelRemedy } from "../../remedies";
import { failsAlone } from "../requests/failed";
import { beyondGist, cite, errorGist, quoted, type Rule, readableError, type Subject, say, when } from "../rule";

export const MODEL: Subject = { kind: "model", id: "model", name: null };

export const MODEL_CODES = {
  login: "model-login-refused",
  credit: "model-credit-spent",
  region: "model-region-blocked",
  rate: "model-rate-limited",
  allowance: "model-rate-limited",
  network: "model-unreachable",
  name: "model-not-found",
  overload: "model-overloaded",
  other: "model-failing",
} as const;

/** An overload or an unknown error is blamed on the model only after this many in a row: one may be a passing fault. */
const IN_A_ROW = 3;

export const modelFailing: Rule = (c) => {
  const failures = takeWhile(c.ledger?.finished ?? [], ({ state }) => state !== "completed").filter(
    (task) => modelCauseOf(task) !== null,
  );
  const [newest] = failures;
  const cause = newest && modelCauseOf(newest);
  if (!cause || cause === "context") return null;
  const tasks = takeWhile(failures, (task) => modelCauseOf(task) === cause);
  if ((cause === "overload" || cause === "other") && tasks.length < IN_A_ROW) return null;
  const inOneChat = tasks.every(({ conversationId }) => conversationId === newest.conversationId);
  if (inOneChat && (cause === "other" || (cause === "overload" && failsAlone(c, newest)))) return null;
  const [error, since] = [newest.reason ?? "", (tasks.at(-1) as Exchange).askedAt];
  // After each task Hermit asks the model what to remember, and that call fails as the task's did.
  const lines = c.services
    .flatMap(({ marks }) => marks)
    .filter(
      (mark) =>
        mark.kind === "model-error" ||
        (mark.cause && causeOfModelError(mark.cause) === cause && (cause !== "other" || /\bmemory_/.test(mark.text))),
    );
  return {
    ...{ code: MODEL_CODES[cause], severity: "down", subject: MODEL, certainty: "inferred", since, tasks },
    title: say(`model.${cause}`, { error: errorGist(error) }),
    detail: [
      say("model.detail", { count: tasks.length, time: when(since) }),
      cause === "other" ? beyondGist(error) : say("problem.error", { error: readableError(error) }),
    ],
    error: quoted(error, 2000),
    facts: ["model", ...lines],
    evidence: tasks.slice(0, 5).map(cite.task),
    steps: modelRemedy(c, cause),
    revision: newest.taskId,
  };
};
