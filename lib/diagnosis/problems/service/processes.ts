// Reports oddities in the operating system's process list: another program that has reused the service's PID, Hermit's
// menu bar app running without its service, or extra `hermit serve` processes.
import { valueOr } from "@/lib/base/source";
import { cite, type FoundProblem, quoteForShell, type Rule, say } from "../rule";

export const unexpectedProcesses: Rule = (c) => {
  const { state, recycledBy, recordedPid, menubarPid, unlistedPids } = c.process;
  const values = { pid: String(recordedPid), program: recycledBy, pids: unlistedPids.join(", ") };
  const note = (
    code: "pid-recycled" | "menubar-without-serve" | "unlisted-serve",
    more?: Partial<FoundProblem>,
  ): FoundProblem => ({
    ...{ code, severity: "note", evidence: [cite.process(c)], ...more },
    title: say(`${code}.title`),
    detail: say(`${code}.detail`, values),
  });
  const remove = {
    text: say("step.pidFile"),
    command: `rm ${quoteForShell(`${c.copiedFrom ?? c.home}/${c.files.pid}`)}`,
  };
  return [
    recycledBy !== null &&
      valueOr(c.pidFile, null) === recordedPid &&
      note("pid-recycled", { role: "explanation", steps: [remove] }),
    state === "dead" && menubarPid !== null && note("menubar-without-serve"),
    unlistedPids.length > 0 &&
      note("unlisted-serve", { role: "doubt", steps: [state === "dead" && { text: say("step.wait") }] }),
  ];
};
