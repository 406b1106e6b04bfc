// Finds which OS user owns the client end of a loopback connection.
import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import type { Socket } from "node:net";
import { endianness } from "node:os";
import { promisify } from "node:util";
import { SECOND } from "@/lib/base/durations";

/** A connection as the server sees it, so the remote end is the client. Both ends are IPv4. */
export type Connection = Pick<Socket, "localAddress" | "localPort" | "remoteAddress" | "remotePort">;

/**
 * Maps each of Linux's TCP socket tables to the hexadecimal prefix of an IPv4 address in that table. Some clients, such
 * as Java, connect to IPv4 from an IPv6 socket, whose address is `::ffff:a.b.c.d`.
 */
const PROC_SOCKET_TABLES = { "/proc/net/tcp": "", "/proc/net/tcp6": "00000000000000000000ffff" };
/** How many times to read the socket tables. Linux can skip a row if other sockets close during a read. */
const MAX_SOCKET_TABLE_READ_ATTEMPTS = 3;

/** Formats an address and port as /proc/net/tcp does: in hexadecimal, each 32 bits in the machine's byte order. */
function formatProcAddress(prefix: string, address = "", port = 0): string {
  const bytes = Buffer.concat([Buffer.from(prefix, "hex"), Buffer.from(address.split(".").map(Number))]);
  const ordered = endianness() === "LE" ? bytes.swap32() : bytes;
  return `${ordered.toString("hex")}:${port.toString(16).padStart(4, "0")}`.toUpperCase();
}

export async function findUserInProc(connection: Connection): Promise<number | null> {
  for (let read = 0; read < MAX_SOCKET_TABLE_READ_ATTEMPTS; read++) {
    for (const [file, prefix] of Object.entries(PROC_SOCKET_TABLES)) {
      const client = formatProcAddress(prefix, connection.remoteAddress, connection.remotePort);
      const server = formatProcAddress(prefix, connection.localAddress, connection.localPort);
      const table = await fs.readFile(file, "latin1").catch(() => "");
      const row = new RegExp(String.raw`: ${client} ${server}(?: +\S+){4} +(\d+) +\d+ +(\d+)`).exec(table);
      // Inode 0 means that the client has closed the socket. Linux then lists it as root's, so the uid cannot be
      // trusted.
      if (row) return row[2] === "0" ? null : Number(row[1]);
    }
  }
  return null;
}

/**
 * Finds the client's uid with lsof. Unless run as root, lsof sees only this user's sockets, so other users give null.
 */
export async function findUserWithLsof(connection: Connection, program = "/usr/sbin/lsof"): Promise<number | null> {
  const { remoteAddress, remotePort, localAddress, localPort } = connection;
  const args = ["-nPbw", `-iTCP:${remotePort}`, "-Fun"];
  const { stdout } = await promisify(execFile)(program, args, { timeout: 10 * SECOND });
  // For each process, lsof prints a line such as `u501` (the uid), and then a line `nFROM->TO` for each socket.
  const lines = stdout.split("\n");
  const socketLine = lines.indexOf(`n${remoteAddress}:${remotePort}->${localAddress}:${localPort}`);
  const userLine = lines.findLast((line, index) => index < socketLine && /^u\d+$/.test(line));
  return userLine ? Number(userLine.slice(1)) : null;
}

const peerUserCache = new WeakMap<Connection, Promise<number | null>>();
let lastLookup: Promise<unknown> = Promise.resolve();

/**
 * Returns the client's uid, or null if the OS cannot tell. The result is cached per connection. Lookups run one at a
 * time, so that many connections cannot start many `lsof` processes at once.
 */
export function findPeerUser(connection: Connection): Promise<number | null> {
  const find = process.platform === "darwin" ? findUserWithLsof : findUserInProc;
  const user = peerUserCache.get(connection) ?? lastLookup.then(() => find(connection)).catch(() => null);
  if (!peerUserCache.has(connection)) lastLookup = user;
  peerUserCache.set(connection, user);
  return user;
}
