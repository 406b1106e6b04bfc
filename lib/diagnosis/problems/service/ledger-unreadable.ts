import { LEDGER_PATH } from "@/lib/hermit/layout";
import { cite, type FoundProblem, quoteForShell, type Rule, say } from "../rule";
import { serviceStateProblem } from "./state";

export const ledgerUnreadable: Rule = (c) => {
  const { work, process } = c;
  const common = { since: null, evidence: [cite.source(LEDGER_PATH), cite.process(c)] };
  if (process.serve?.holdsDeletedLedger) {
    const deleted: FoundProblem = {
      ...{ ...common, code: "wal-deleted", severity: "risk", role: "doubt" },
      title: say("wal-deleted.title"),
      detail: say("wal-deleted.detail"),
      steps: [{ text: say("step.deletedWal"), command: `ls -l /proc/${process.serve.pid}/fd | grep state.db` }],
      facts: [`deleted ledger ${c.adapter}`],
    };
    // Report the deleted file in two ways: as the service's state, and as a separate risk. Only one rule can set the
    // state, so if an earlier rule has done that, the first entry is dropped and the second still warns against a
    // restart.
    return [serviceStateProblem(c, "ledger-unreadable", { ...deleted, severity: "down", role: "state" }), deleted];
  }
  if (c.state !== "running" || work.state === "ok") return null;
  const ledger = quoteForShell(`${c.copiedFrom ?? c.home}/${LEDGER_PATH}`);
  const command = `d=$(mktemp -d) && cp ${ledger}* "$d" && sqlite3 "$d/state.db" 'PRAGMA quick_check'`;
  return serviceStateProblem(c, "ledger-unreadable", {
    ...{ ...common, facts: [`source ${LEDGER_PATH}`] },
    title: say("ledger-unreadable.title"),
    detail:
      work.state === "unreadable"
        ? say("source.unreadable", { file: LEDGER_PATH, cause: work.cause })
        : say(work.state === "empty" ? "source.ledgerEmpty" : "source.absent", { file: LEDGER_PATH }),
    steps: [{ text: say("step.checkLedger"), command }],
  });
};
