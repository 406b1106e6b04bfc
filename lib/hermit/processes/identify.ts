import { homedir } from "node:os";
import path from "node:path";
import { SECOND } from "@/lib/base/durations";
import { resolveSymlinksIfPossible, statOrNull } from "@/lib/base/files";
import { expandTilde, HOME_FOLDER_BY_ENVIRONMENT, type Home, ledgerFile } from "../homes";
import { isContainerPid, LEDGER_PATH } from "../layout";
import { parseHermitCommandLine } from "./command-line";
import type { OperatorStatedProcessState, ProcessEvidence } from "./evidence";
import { bootTime, isPidHidden, type ProcessDetail, type ProcessTable } from "./table";

/**
 * The margin for comparing a process's start time with the time in Hermit's status file. That time has only whole
 * seconds, and the system clock may since have been adjusted by a few seconds.
 */
const CLOCK_DRIFT_TOLERANCE_MS = 5 * SECOND;

/**
 * Whether a process uses a given home. The process's environment may not show this, because a `.env` file can set
 * `HERMIT_BASE_DIR`. `by-default` means that the environment names no home, and this is Hermit's default home.
 */
type ProcessHomeMatch = "yes" | "by-default" | "unknown" | "no";

function matchProcessToHome({ environment, workingFolder, openFiles }: ProcessDetail, home: Home): ProcessHomeMatch {
  const ledgers = openFiles.filter(({ file }) => file.endsWith(`/${LEDGER_PATH}`));
  if (openFiles.some(({ file }) => file === realLedgerPath(home))) return "yes";
  const userHome = environment?.userHome ?? homedir();
  const isHome = (folder: string): boolean =>
    resolveSymlinksIfPossible(folder) === resolveSymlinksIfPossible(home.path);
  const named = environment?.baseDir && expandTilde(environment.baseDir, userHome);
  if (named && (workingFolder || path.isAbsolute(named))) {
    return isHome(path.resolve(workingFolder ?? "/", named)) ? "yes" : "no";
  }
  if (ledgers.length > 0) return "no";
  return environment && !named && isHome(path.join(userHome, HOME_FOLDER_BY_ENVIRONMENT.prod))
    ? "by-default"
    : "unknown";
}

const realLedgerPath = (home: Home): string =>
  resolveSymlinksIfPossible(ledgerFile({ ...home, path: resolveSymlinksIfPossible(home.path) }));

export interface ServiceProcessQuery {
  home: Home;
  adapter: string;
  recordedPid: number | null;
  statusWrittenAt: number | null;
  /** True if the home seems to be a copy, because the newest artifact in its ledger has a path in another folder. */
  foreign: boolean;
  stated?: OperatorStatedProcessState;
}

export function identifyProcess(question: ServiceProcessQuery, readTable: () => ProcessTable | null): ProcessEvidence {
  const { home, adapter, recordedPid, statusWrittenAt, foreign, stated } = question;
  const nothing = { recordedPid, serve: null, recycledBy: null, unlistedPids: [], menubarPid: null, bootedAt: null };
  if (stated) return { ...nothing, state: stated, basis: "stated" };
  const table = readTable();
  if (!table) return { ...nothing, state: "unverifiable", basis: "no-table" };

  const ours = table.rows.flatMap(({ pid, argv }) => {
    const program = parseHermitCommandLine(argv);
    // Accept serve run under a debugger or profiler only if it has the recorded PID and the exact arguments are known.
    // Otherwise it cannot be told from a command that merely mentions "hermit serve".
    const runsHermit = program?.direct || (pid === recordedPid && table.exactArguments);
    const detail = runsHermit && program?.adapter === adapter ? table.detail(pid) : null;
    if (!program || !detail) return [];
    const belongs = matchProcessToHome(detail, home);
    const isOurs = belongs === "unknown" ? pid === recordedPid && !foreign : belongs !== "no";
    return isOurs ? [{ pid, role: program.role, belongs, ...detail }] : [];
  });
  const serves = ours.filter(({ role }) => role === "serve");
  const ledger = realLedgerPath(home);
  const eligible = serves.filter(({ pid, startedAt, belongs, openFiles }) => {
    // `hermit serve` writes its PID into its home when it starts. So if this home records no PID, the process is not
    // this home's: a `.env` file must have pointed it at another home.
    if (belongs === "by-default" && recordedPid === null) return false;
    if (startedAt <= (statusWrittenAt ?? Infinity) + CLOCK_DRIFT_TOLERANCE_MS) return true;
    // The process seems newer than the status file, but setting the clock forward has that effect too. Accept the
    // process if it has the recorded PID and has the ledger open, since serve writes its status before it opens the
    // ledger.
    return pid === recordedPid && openFiles.some(({ file }) => file === ledger);
  });
  const serve = eligible.find(({ pid }) => pid === recordedPid) ?? eligible[0];
  const seen = {
    ...nothing,
    unlistedPids: serves.filter((other) => other !== serve).map(({ pid }) => pid),
    menubarPid: ours.find(({ role }) => role === "menubar")?.pid ?? null,
  };
  if (serve) {
    // Some file systems label a file "(deleted)" that is still there, so compare inodes.
    const holdsDeletedLedger = serve.openFiles.some(
      ({ file, inode }) => [ledger, `${ledger}-wal`].includes(file) && inode !== statOrNull(file)?.ino,
    );
    const { pid, startedAt, suspended } = serve;
    return { ...seen, state: "alive", basis: "table", serve: { pid, startedAt, suspended, holdsDeletedLedger } };
  }
  if (isContainerPid(recordedPid)) return { ...seen, state: "unverifiable", basis: "container" };
  if (foreign) return { ...seen, state: "unverifiable", basis: "foreign" };
  const holder = table.rows.find(({ pid }) => pid === recordedPid)?.argv[0];
  if (holder === undefined && recordedPid && isPidHidden(recordedPid))
    return { ...seen, state: "unverifiable", basis: "no-table" };
  const recycledBy = holder === undefined ? null : path.basename(holder.split(" ")[0] ?? "");
  return { ...seen, state: "dead", basis: "table", recycledBy, bootedAt: home.invented ? null : bootTime() };
}
