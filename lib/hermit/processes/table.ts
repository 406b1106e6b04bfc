// Lists the running processes, from /proc on Linux and from `ps` on macOS. No signal is ever delivered to them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { uptime } from "node:os";
import { SECOND } from "@/lib/base/durations";
import { listFolder, statOrNull } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import { errorCode } from "@/lib/base/text";

export interface ProcessRow {
  pid: number;
  argv: string[];
}

export interface ProcessDetail {
  startedAt: number;
  suspended: boolean;
  /**
   * `HERMIT_BASE_DIR` and `HOME` from the process's environment. No other variable is retained, since it may be a
   * secret. Null if the environment cannot be read.
   */
  environment: { baseDir: string | null; userHome: string | null } | null;
  workingFolder: string | null;
  /** The files that the process has open (Linux only). A file may have been deleted or replaced since it was opened. */
  openFiles: { file: string; inode: number }[];
}

export interface ProcessTable {
  rows: ProcessRow[];
  /** Whether each `argv` is split exactly as the process received it. False for `ps`, whose output joins arguments. */
  exactArguments: boolean;
  detail(pid: number): ProcessDetail | null;
}

export const bootTime = (): number => Date.now() - uptime() * SECOND;

/** Returns null if `read` throws, which is normal when a process has just ended or belongs to another user. */
function tryOrNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

const readProcFile = (pid: number, name: string): string | null =>
  tryOrNull(() => fs.readFileSync(`/proc/${pid}/${name}`, "utf8"));

/**
 * Reads the fields of /proc/PID/stat that come after the program name. The name is skipped as it may contain spaces.
 */
const readProcStatFields = (pid: number): string[] | undefined =>
  readProcFile(pid, "stat")?.split(") ").at(-1)?.split(" ");

const CLOCK_TICK_MS = 10;

function listOpenFiles(pid: number): ProcessDetail["openFiles"] {
  const folder = `/proc/${pid}/fd`;
  return valueOr(listFolder(folder), []).flatMap((descriptor) => {
    const file = tryOrNull(() => fs.readlinkSync(`${folder}/${descriptor}`))?.replace(/ \(deleted\)$/, "");
    const inode = file?.startsWith("/") ? statOrNull(`${folder}/${descriptor}`)?.ino : undefined;
    return file && inode !== undefined ? [{ file, inode }] : [];
  });
}

function readProcessDetailFromProc(pid: number): ProcessDetail | null {
  const stat = readProcStatFields(pid);
  if (!stat) return null;
  const variables = readProcFile(pid, "environ")?.split("\0");
  const variable = (name: string): string | null =>
    variables?.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1) || null;
  return {
    startedAt: bootTime() + Number(stat[19]) * CLOCK_TICK_MS,
    suspended: stat[0] === "T",
    environment: variables ? { baseDir: variable("HERMIT_BASE_DIR"), userHome: variable("HOME") } : null,
    workingFolder: tryOrNull(() => fs.readlinkSync(`/proc/${pid}/cwd`)),
    openFiles: listOpenFiles(pid),
  };
}

function readProcessTableFromProc(): ProcessTable {
  const pids = fs.readdirSync("/proc").map(Number).filter(Number.isInteger);
  const rows = pids.flatMap((pid) => {
    const commandLine = readProcFile(pid, "cmdline");
    if (commandLine) return [{ pid, argv: commandLine.replace(/\0$/, "").split("\0") }];
    // A process with no command line is a kernel thread or a zombie. List a kernel thread, since it occupies its PID,
    // but skip a zombie, which is dead.
    const state = readProcStatFields(pid)?.[0];
    return state && state !== "Z" ? [{ pid, argv: [readProcFile(pid, "comm")?.trim() ?? "?"] }] : [];
  });
  return { rows, exactArguments: true, detail: readProcessDetailFromProc };
}

/** The locale in which to run `ps`. Without UTF-8, `ps` would escape each byte of a Chinese path. */
const UTF8_LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
const MAX_WORDS_PER_PATH = 8;

function runPs(...args: string[]): string {
  const env = { ...process.env, LC_ALL: UTF8_LOCALE };
  // Run `ps` by its full path, since the console may have been started without a usable PATH.
  return execFileSync("/bin/ps", args, {
    env,
    encoding: "utf8",
    timeout: 5 * SECOND,
    maxBuffer: 64_000_000,
    stdio: "pipe",
  });
}

/**
 * Repairs an argument list that was split on spaces: consecutive words are joined again if together they form the
 * absolute path of an existing file.
 */
function rejoinPathsWithSpaces(words: string[]): string[] {
  const argv: string[] = [];
  for (let start = 0; start < words.length; ) {
    const joined = (length: number): string => words.slice(start, start + length).join(" ");
    const lengths = words[start]?.startsWith("/") ? Array.from({ length: MAX_WORDS_PER_PATH }, (_, n) => n + 1) : [];
    const length = lengths.find((n) => statOrNull(joined(n))?.isFile()) ?? 1;
    argv.push(joined(length));
    start += length;
  }
  return argv;
}

/** Converts the elapsed time that `ps` prints, `[[days-]hours:]minutes:seconds`, to milliseconds. */
export function parsePsElapsedTime(text: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = text.split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * SECOND;
}

export function readProcessTableFromPs(): ProcessTable {
  const now = Date.now();
  const listed = runPs("axww", "-o", "pid=,stat=,etime=,command=")
    .split("\n")
    .flatMap((line) => {
      const [pid, state = "Z", elapsed = "", ...words] = line.trim().split(/\s+/);
      const argv = /hermit\S* serve|menubar/.test(line) ? rejoinPathsWithSpaces(words) : words;
      return state.startsWith("Z") ? [] : [{ pid: Number(pid), argv, state, elapsed }];
    });
  const detail = (pid: number): ProcessDetail | null => {
    const row = listed.find((candidate) => candidate.pid === pid);
    const line = tryOrNull(() => runPs("eww", "-p", String(pid), "-o", "command="));
    if (!row || line === null) return null;
    // `ps` prints the environment variables separated by spaces, so take each value to end at the next ` NAME=`.
    const variable = (name: string): string | null =>
      new RegExp(` ${name}=(.*?)(?= \\w+=|\\s*$)`, "s").exec(line)?.[1] || null;
    const environment = { baseDir: variable("HERMIT_BASE_DIR"), userHome: variable("HOME") };
    // If HERMIT_BASE_DIR names a missing folder, assume that `ps` escaped or truncated it, and ignore the environment.
    const garbled = environment.baseDir?.startsWith("/") && !statOrNull(environment.baseDir);
    return {
      startedAt: now - parsePsElapsedTime(row.elapsed),
      suspended: row.state.startsWith("T"),
      environment: !garbled && (environment.baseDir || environment.userHome) ? environment : null,
      workingFolder: null,
      openFiles: [],
    };
  };
  return { rows: listed.map(({ pid, argv }) => ({ pid, argv })), exactArguments: false, detail };
}

export const hasProcFilesystem = (): boolean => fs.existsSync("/proc/self/cmdline");

/** Lists this machine's processes. Returns null if they cannot be listed. */
export const readProcessTable = (): ProcessTable | null =>
  tryOrNull(hasProcFilesystem() ? readProcessTableFromProc : readProcessTableFromPs);

/** Tests whether a PID is in use by sending signal 0, which has no effect. `forbidden` means another user's process. */
function probePid(pid: number): "own" | "forbidden" | "free" {
  try {
    process.kill(pid, 0);
    return "own";
  } catch (error) {
    return errorCode(error) === "EPERM" ? "forbidden" : "free";
  }
}

/** Whether any live process has this PID, without checking which program it is. It is cheap enough for polling. */
export function pidExists(pid: number): boolean {
  const state = readProcStatFields(pid)?.[0];
  return state ? state !== "Z" : probePid(pid) !== "free";
}

/** Whether the PID belongs to another user and is hidden from /proc, as when /proc is mounted with `hidepid`. */
export const isPidHidden = (pid: number): boolean => !readProcStatFields(pid) && probePid(pid) === "forbidden";
