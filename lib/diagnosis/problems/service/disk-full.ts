import { countMarkOccurrences } from "@/lib/hermit/logs/marks";
import {
  byteSizePhraseValue,
  cite,
  type FoundProblem,
  hasAnsweredSinceLogLine,
  quoteForShell,
  type Rule,
  say,
} from "../rule";

const LOW_DISK_BYTES = 100_000_000;

export const diskFull: Rule = (c) => {
  const { disk } = c;
  const home = quoteForShell(c.copiedFrom ?? c.home);
  const lines = c.marks.filter(({ kind }) => kind === "disk-full");
  const last = lines.at(-1);
  const common = {
    role: "explanation",
    steps: [{ text: say("step.disk"), command: `df -h ${home}; df -i ${home}` }],
  } satisfies Partial<FoundProblem>;
  if (disk && (disk.freeBytes < LOW_DISK_BYTES || disk.freeInodes === 0)) {
    return {
      ...{ ...common, code: "disk-full", severity: "risk", facts: [`disk ${c.adapter}`, ...lines] },
      title: say("disk-full.title", { free: byteSizePhraseValue(disk.freeBytes), inodes: disk.freeInodes === 0 }),
      detail: say("disk-full.detail"),
      evidence: [cite.source(c.home), last && cite.line(last)],
    };
  }
  return (
    last && {
      ...{ ...common, code: "disk-was-full", closes: "answered", facts: lines, evidence: [cite.line(last)] },
      severity: hasAnsweredSinceLogLine(c, last) ? "note" : "risk",
      title: say("disk-was-full.title"),
      detail: say("disk-was-full.detail", { count: countMarkOccurrences(lines) }),
    }
  );
};
