import { type Rule, say } from "../rule";
import { serviceStateProblem } from "./state";

export const cannotVerifyProcess: Rule = (c) => {
  const { basis, recordedPid } = c.process;
  const command = basis === "container" ? "docker compose ps hermit" : `ps -p ${recordedPid} -o lstart=,command=`;
  return (
    c.state === "unverified" &&
    serviceStateProblem(c, "cannot-verify", {
      ...{ severity: "risk", certainty: "unknown", since: null },
      title: say("cannot-verify.title"),
      detail: say("cannot-verify.detail", { basis }),
      steps: [{ text: say("step.look"), command }],
    })
  );
};
