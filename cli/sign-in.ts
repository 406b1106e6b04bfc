// Gives the access token to the user who runs the console, without exposing it to other users of the machine.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { pathToFileURL } from "node:url";
import open from "open";
import type { Translator } from "@/lib/i18n/translator";
import { isRootOrProcessUser } from "@/server/http/access";
import { findPeerUser } from "@/server/http/peer-user";
import { signInUrlWithToken, writePrivateFile } from "@/server/http/token";
import { print } from "./terminal";

/** Returns true if other users may read stdout: it goes to systemd's journal, or to a group- or world-readable file. */
function canOthersReadStdout(): boolean {
  const output = fs.fstatSync(1);
  return output.isFile() ? (output.mode & 0o044) !== 0 : process.env.JOURNAL_STREAM === `${output.dev}:${output.ino}`;
}

export function printSignInInstructions(origin: string, t: Translator): void {
  print([
    "dim",
    canOthersReadStdout() ? t("access.command") : t("access.address", { address: signInUrlWithToken(`${origin}/`) }),
  ]);
}

/**
 * Whether the operating system can tell the server which user a connection comes from, and reports this process's user
 * or root. It finds out by making a test connection to the console.
 */
async function canIdentifyOwnerByConnection({ hostname, port }: URL): Promise<boolean> {
  const client = net.connect(Number(port), hostname);
  await once(client, "connect");
  const uid = await findPeerUser({
    localAddress: client.remoteAddress,
    localPort: client.remotePort,
    remoteAddress: client.localAddress,
    remotePort: client.localPort,
  });
  client.destroy();
  return isRootOrProcessUser(uid);
}

/**
 * Opens the console in a browser. If signing in needs the access token, the browser is given a private HTML file that
 * redirects to the sign-in URL. Passing that URL directly would put the token on the browser's command line, where
 * other users of the machine can read it.
 */
export async function openBrowser(address: string, t: Translator): Promise<void> {
  const url = new URL(address);
  if (await canIdentifyOwnerByConnection(url)) return void (await open(address));
  const target = signInUrlWithToken(address);
  const page = `<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0;url=${target}"><a href="${target}">${t("access.opening")}</a>`;
  const file = writePrivateFile(`open-${url.port}.html`, page);
  process.once("exit", () => fs.rmSync(file, { force: true }));
  await open(pathToFileURL(file).href);
}
