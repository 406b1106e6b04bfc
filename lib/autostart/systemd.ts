import { homedir } from "node:os";
import path from "node:path";
import { consoleFolder } from "@/lib/hermit/console-folder";
import type { Manager } from "./manager";

const UNIT = "hermit-console.service";

/** A unit expands specifiers, and a command's arguments expand variables too. The program's own path does not. */
const literal = (text: string): string => text.replaceAll("%", "%%");
const word = (text: string, position: number): string =>
  literal(JSON.stringify(position === 0 ? text : text.split("$").join("$$")));

/** Variables go in a file of their own, since `systemctl show` prints a unit's. */
const assignment = ([name, value]: [string, string]): string => `${name}="${value.replace(/["\\$`]/g, "\\$&")}"\n`;

export function systemd(): Manager {
  const config = process.env.XDG_CONFIG_HOME || path.join(homedir(), ".config");
  const variables = path.join(consoleFolder(), "autostart.env");
  const systemctl = (...words: string[]): string[] => ["systemctl", "--user", ...words];
  return {
    paths: [path.join(config, "systemd/user", UNIT), variables],
    contents: ({ command, environment }) => [
      [
        "[Unit]",
        "Description=hermit-console",
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        `ExecStart=${command.map(word).join(" ")}`,
        `EnvironmentFile=${literal(variables).replace(/[*?[\\]/g, "\\$&")}`,
        "Restart=always",
        "RestartSec=10",
        "",
        "[Install]",
        "WantedBy=default.target\n",
      ].join("\n"),
      Object.entries(environment).map(assignment).join(""),
    ],
    stop: systemctl("disable", "--now", UNIT),
    start: [systemctl("daemon-reload"), systemctl("enable", "--now", UNIT)],
    query: systemctl("is-active", UNIT),
    running: /^active$/m,
    logs: ["journalctl", "--user", "-u", UNIT],
  };
}
