// The process table: /proc on Linux, `ps` on macOS. Nothing here delivers a signal.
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
  /** Linux only. A file may have been deleted or replaced since it was opened. */
  openFiles: { file: string; inode: number }[];
}

export interface ProcessTable {
  rows: ProcessRow[];
  /** False for `ps`, which joins the arguments with spaces. */
  exactArguments: boolean;
  detail(pid: number): ProcessDetail | null;
}

export const bootTime = (): number => Date.now() - uptime() * SECOND;

/** A read fails if the process has just ended, or belongs to another user. */
function tryOrNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

const procFile = (pid: number, name: string): string | null =>
  tryOrNull(() => fs.readFileSync(`/proc/${pid}/${name}`, "utf8"));

/** The fields of /proc/PID/stat that follow the program's name, which may itself hold spaces. */
const procStat = (pid: number): string[] | undefined => procFile(pid, "stat")?.split(") ").at(-1)?.split(" ");

const CLOCK_TICK_MS = 10;

function listOpenFiles(pid: number): ProcessDetail["openFiles"] {
  const folder = `/proc/${pid}/fd`;
  return valueOr(listFolder(folder), []).flatMap((descriptor) => {
    const file = tryOrNull(() => fs.readlinkSync(`${folder}/${descriptor}`))?.replace(/ \(deleted\)$/, "");
    const inode = file?.startsWith("/") ? statOrNull(`${folder}/${descriptor}`)?.ino : undefined;
    return file && inode !== undefined ? [{ file, inode }] : [];
  });
}

function procDetail(pid: number): ProcessDetail | null {
  const stat = procStat(pid);
  if (!stat) return null;
  const variables = procFile(pid, "environ")?.split("\0");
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

function procTable(): ProcessTable {
  const pids = fs.readdirSync("/proc").map(Number).filter(Number.isInteger);
  const rows = pids.flatMap((pid) => {
    const commandLine = procFile(pid, "cmdline");
    if (commandLine) return [{ pid, argv: commandLine.replace(/\0$/, "").split("\0") }];
    // A kernel thread has no command line and still holds its PID. A zombie has none either, and is dead.
    const state = procStat(pid)?.[0];
    return state && state !== "Z" ? [{ pid, argv: [procFile(pid, "comm")?.trim() ?? "?"] }] : [];
  });
  return { rows, exactArguments: true, detail: procDetail };
}

/** In any other locale, `ps` escapes each byte of a Chinese name. */
const UTF8_LOCALE = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
const MAX_WORDS_PER_PATH = 8;

function runPs(...args: string[]): string {
  const env = { ...process.env, LC_ALL: UTF8_LOCALE };
  // By its full path, since the program that starts the console may give it no usable PATH.
  return execFileSync("/bin/ps", args, {
    env,
    encoding: "utf8",
    timeout: 5 * SECOND,
    maxBuffer: 64_000_000,
    stdio: "pipe",
  });
}

/** Puts back together the paths that have spaces, such as those of a program and its script, where the file exists. */
function rejoinPaths(words: string[]): string[] {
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

/** Reads `[[days-]hours:]minutes:seconds`. */
export function parseElapsed(text: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = text.split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * SECOND;
}

export function psTable(): ProcessTable {
  const now = Date.now();
  const listed = runPs("axww", "-o", "pid=,stat=,etime=,command=")
    .split("\n")
    .flatMap((line) => {
      const [pid, state = "Z", elapsed = "", ...words] = line.trim().split(/\s+/);
      const argv = /hermit\S* serve|menubar/.test(line) ? rejoinPaths(words) : words;
      return state.startsWith("Z") ? [] : [{ pid: Number(pid), argv, state, elapsed }];
    });
  const detail = (pid: number): ProcessDetail | null => {
    const row = listed.find((candidate) => candidate.pid === pid);
    const line = tryOrNull(() => runPs("eww", "-p", String(pid), "-o", "command="));
    if (!row || line === null) return null;
    // `ps` joins the environment with spaces, so a value runs up to the next NAME=.
    const variable = (name: string): string | null =>
      new RegExp(` ${name}=(.*?)(?= \\w+=|\\s*$)`, "s").exec(line)?.[1] || null;
    const environment = { baseDir: variable("HERMIT_BASE_DIR"), userHome: variable("HOME") };
    // A folder that does not exist was escaped or cut short by `ps`, and says nothing.
    const garbled = environment.baseDir?.startsWith("/") && !statOrNull(environment.baseDir);
    return {
      startedAt: now - parseElapsed(row.elapsed),
      suspended: row.state.startsWith("T"),
      environment: !garbled && (environment.baseDir || environment.userHome) ? environment : null,
      workingFolder: null,
      openFiles: [],
    };
  };
  return { rows: listed.map(({ pid, argv }) => ({ pid, argv })), exactArguments: false, detail };
}

export const hasProcFilesystem = (): boolean => fs.existsSync("/proc/self/cmdline");

/** Null where the table cannot be read. */
export const readProcessTable = (): ProcessTable | null => tryOrNull(hasProcFilesystem() ? procTable : psTable);

/** Signal 0 only asks whether a PID is taken. `forbidden` means that it is, by another user. */
function probePid(pid: number): "own" | "forbidden" | "free" {
  try {
    process.kill(pid, 0);
    return "own";
  } catch (error) {
    return errorCode(error) === "EPERM" ? "forbidden" : "free";
  }
}

/** A cheap test for a watcher to repeat. It does not say which program holds the PID. */
export function pidExists(pid: number): boolean {
  const state = procStat(pid)?.[0];
  return state ? state !== "Z" : probePid(pid) !== "free";
}

/** Whether the PID belongs to another user and is hidden from /proc, as when /proc is mounted with `hidepid`. */
export const isPidHidden = (pid: number): boolean => !procStat(pid) && probePid(pid) === "forbidden";
