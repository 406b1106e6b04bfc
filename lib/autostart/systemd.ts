import { homedir } from "node:os";
import path from "node:path";
import { consoleFolder } from "@/lib/hermit/console-folder";
import type { Manager } from "./manager";

const UNIT = "hermit-console.service";

/** systemd expands `%` everywhere in a unit, and `$` in a command's arguments but not its path. These escape both. */
const literal = (text: string): string => text.replaceAll("%", "%%");
const word = (text: string, position: number): string =>
  literal(JSON.stringify(position === 0 ? text : text.split("$").join("$$")));

/** A line of the environment file. Variables stay out of the unit, since `systemctl show` would print them. */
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
