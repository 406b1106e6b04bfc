import { MINUTE } from "@/lib/base/durations";
import { statOrNull } from "@/lib/base/files";
import { findHomes, type Home, ledgerFile } from "@/lib/hermit/homes";
import { getEventsBySeq, getLedgerEventSeqRange } from "@/lib/hermit/ledger/events";
import { type LedgerAccessMode, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTaskPage, type TaskRow } from "@/lib/hermit/ledger/tasks";

/** A home, and the question that is asked of it: why it has been silent since its last event. */
export interface Subject {
  home: Home;
  access: LedgerAccessMode;
  events: number;
  ledgerSize: number;
  /** The newest request. */
  task: TaskRow;
  stated: { process: string; now: string };
}

export function subjectAt(folder: string): Subject {
  const [home] = findHomes({ homes: [folder] }) as [Home];
  const ledgerSize = ["", "-wal"].reduce((sum, suffix) => sum + (statOrNull(ledgerFile(home) + suffix)?.size ?? 0), 0);
  const subject = readLedgerOrThrow(
    home,
    (ledger) => {
      const { first, last } = getLedgerEventSeqRange(ledger);
      const [task] = getTaskPage(ledger, { askedFor: true }, 1).rows;
      const now = new Date((getEventsBySeq(ledger, [last]).get(last)?.at ?? 0) + 15 * MINUTE).toISOString();
      const stated = { process: "dead", now };
      return task && { home, access: ledger.access, events: last - first + 1, ledgerSize, task, stated };
    },
    undefined,
  );
  if (!subject) throw new Error(`${home.path} has no task to measure with.`);
  return subject;
}

export const homeFlags = ({ home }: Subject): string[] => ["--home", home.path];

export const scopeFlags = (subject: Subject): string[] => [
  ...homeFlags(subject),
  ...Object.entries(subject.stated).flatMap(([name, value]) => [`--${name}`, value]),
];
