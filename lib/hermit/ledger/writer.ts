// Works out whether the Hermit that writes a ledger runs on this machine. That decides how the ledger can be read
// safely, because SQLite's locks and shared memory do not work across virtual machines or networks.
import fs from "node:fs";
import { isPresent } from "@/lib/base/collections";
import { valueOr } from "@/lib/base/source";
import { type Home, listAdapters } from "../homes";
import { isContainerPid } from "../layout";
import { readPidFile, readServiceStatusFile } from "../lifecycle";
import { parseHermitCommandLine } from "../processes/command-line";
import { readProcessTable } from "../processes/table";

/**
 * The type numbers that Linux's `statfs` reports for file systems that another machine may write to. FUSE includes
 * sshfs and virtiofs.
 */
const SHARED_FILESYSTEM_TYPES = {
  nfs: 0x6969,
  cifs: 0xff534d42,
  smb2: 0xfe534d42,
  fuse: 0x65735546,
  plan9: 0x1021997,
  ceph: 0xc36400,
  virtualBox: 0x786f4256,
};

const recordedPids = (home: Home): number[] =>
  listAdapters(home)
    .map(
      (adapter) =>
        valueOr(readPidFile(home, adapter), null) ?? valueOr(readServiceStatusFile(home, adapter), null)?.pid,
    )
    .filter(isPresent);

export const isWrittenInContainer = (home: Home): boolean => recordedPids(home).some(isContainerPid);

export function isOnSharedMount(file: string): boolean {
  try {
    return process.platform === "linux" && Object.values(SHARED_FILESYSTEM_TYPES).includes(fs.statfsSync(file).type);
  } catch {
    // The file has just been removed. Ignore that here, since opening the file will report the error.
    return false;
  }
}

/**
 * Whether a PID recorded in the home belongs to a Hermit process on this machine. This reads the process table, which
 * is slow.
 */
export function hasLocalWriter(home: Home): boolean {
  const pids = recordedPids(home);
  return (
    readProcessTable()?.rows.some(({ pid, argv }) => pids.includes(pid) && parseHermitCommandLine(argv) !== null) ??
    false
  );
}
