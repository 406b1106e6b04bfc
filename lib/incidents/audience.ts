// Stores who can open an incident's share link: this machine, the network, or the public. The one setting applies to
// all links, and is saved in a file so that it survives a restart.
import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { consoleFolder, ensureConsoleSubfolder } from "@/lib/hermit/console-folder";

export const DEFAULT_SHARE_PORT = 8331;

const portShape = z.int().min(1).max(65535);

const shareAudienceShape = z.discriminatedUnion("reach", [
  z.object({ reach: z.literal("local") }),
  z.object({ reach: z.literal("network"), host: z.string(), port: portShape }),
  /** A tunnel or proxy at `url` forwards requests to `port` on this machine's loopback interface. */
  z.object({ reach: z.literal("public"), url: z.string(), port: portShape }),
]);

export type ShareAudience = z.output<typeof shareAudienceShape>;

const AUDIENCE_FILE = "share-audience.json";

/** Reads the saved audience. If the file is missing or damaged, links open only on this machine. */
export function readAudience(): ShareAudience {
  try {
    return shareAudienceShape.parse(JSON.parse(fs.readFileSync(path.join(consoleFolder(), AUDIENCE_FILE), "utf8")));
  } catch {
    return { reach: "local" };
  }
}

export function saveAudience(audience: ShareAudience): void {
  fs.writeFileSync(path.join(ensureConsoleSubfolder(), AUDIENCE_FILE), JSON.stringify(audience), { mode: 0o600 });
}
