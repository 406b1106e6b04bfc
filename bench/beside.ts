// This checkout and another, taking turns on the large home.
import { links } from "@/lib/base/links";
import { getEventsBySeq, getLedgerEventSeqRange } from "@/lib/hermit/ledger/events";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { searchPages } from "./pages";
import { install, medians, newFolder, Program } from "./programs";
import { against } from "./results";
import type { Run } from "./run";
import { pageTimes, Server } from "./server";
import { homeFlags, type Subject, scopeFlags } from "./subject";
import { type Result, UNITS } from "./table";

/** Two servers of one checkout differ by up to this much. */
const PAGE_NOISE = 1.05;
const COMMAND_ALLOWANCE = 100;
const COMMAND_ROUNDS = { warm: 1, timed: 5 };

const INDEX_ALLOWANCE = 1.25;
const INDEX_ROUNDS = { warm: 1, timed: 3 };

const LISTS =
  "/ /problems /tasks /conversations /events /actions /receipts /timeline /report /schedules /memory /service /integrity /incidents /audit";

function listPages(subject: Subject): { what: string; href: string }[] {
  const { home, task } = subject;
  const [event] = readLedgerOrThrow(
    home,
    (ledger) => [...getEventsBySeq(ledger, [getLedgerEventSeqRange(ledger).last]).values()],
    [],
  );
  return [
    ...LISTS.split(" ").map((href) => ({ what: `\`${href}\``, href })),
    { what: "A task", href: links.task(task.id) },
    { what: "A conversation", href: links.conversation(task.conversationId) },
    { what: "An event", href: links.event(event?.id ?? "") },
    { what: "A record", href: links.id(task.id) },
    ...searchPages(subject),
  ];
}

const listCommands = (subject: Subject): string[][] => [
  ["--help"],
  ["diagnose", ...scopeFlags(subject)],
  ["status", ...scopeFlags(subject)],
  ["report", ...scopeFlags(subject)],
  ["share", ...scopeFlags(subject)],
  ["search", "e", ...homeFlags(subject)],
  ["actions", "--task", subject.task.id, ...homeFlags(subject)],
  ["verify", "--task", subject.task.id, ...homeFlags(subject)],
];

export async function measureBeside({ large, store, beside }: Run): Promise<Result[]> {
  if (!beside) return [];
  const [subject, launcher, otherStore] = [large(), install(beside), newFolder()];
  const firstSearch = (from?: string) => () =>
    new Program(["search", "nowhere", ...homeFlags(subject)], newFolder(), {
      probed: false,
      launcher: from,
    }).finished();
  const builds = await medians([firstSearch(), firstSearch(launcher)], INDEX_ROUNDS);
  const results = [against("First index build", `in ${beside}`, builds, INDEX_ALLOWANCE)];
  const [own, other] = [await Server.start([subject], store), await Server.start([subject], otherStore, launcher)];
  await Promise.all([own.indexed(), other.indexed()]);
  for (const { what, href } of listPages(subject)) {
    if (!(await other.has(href))) continue;
    results.push(against(what, `in ${beside}`, await pageTimes([own, href], [other, href]), PAGE_NOISE));
  }
  await Promise.all([own.program.stop(), other.program.stop()]);

  for (const args of listCommands(subject)) {
    const jobs = [
      () => new Program(args, store, { probed: false }).finished(),
      () => new Program(args, otherStore, { probed: false, launcher }).finished(),
    ];
    const [value = 0, before = 0] = await medians(jobs, COMMAND_ROUNDS);
    const limit = {
      value: before + COMMAND_ALLOWANCE,
      rule: `${UNITS.time(before)} + ${UNITS.time(COMMAND_ALLOWANCE)}`,
    };
    results.push({ what: `\`${args[0]}\`, against ${beside}`, value, unit: "time", limit });
  }
  return results;
}
