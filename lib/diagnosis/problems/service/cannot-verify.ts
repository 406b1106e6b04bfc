import { type Rule, say } from "../rule";
import { serviceState } from "./state";

export const cannotVerify: Rule = (c) => {
  const { basis, recordedPid } = c.process;
  const command = basis === "container" ? "docker compose ps hermit" : `ps -p ${recordedPid} -o lstart=,command=`;
  return (
    c.state === "unverified" &&
    serviceState(c, "cannot-verify", {
      ...{ severity: "risk", certainty: "unknown", since: null },
      title: say("cannot-verify.title"),
      detail: say("cannot-verify.detail", { basis }),
      steps: [{ text: say("step.look"), command }],
    })
  );
};
