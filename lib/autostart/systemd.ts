import { homedir } from "node:os";
import path from "node:path";
import { consoleFolder } from "@/lib/hermit/console-folder";
import type { ServiceManager } from "./manager";

const SYSTEMD_UNIT_NAME = "hermit-console.service";

/**
 * Escapes `%`, which systemd expands everywhere in a unit file. systemd also expands `$`, but only in a command's
 * arguments and not in its program path, so `quoteCommandWord` escapes that separately.
 */
const escapePercent = (text: string): string => text.replaceAll("%", "%%");
const quoteCommandWord = (text: string, position: number): string =>
  escapePercent(JSON.stringify(position === 0 ? text : text.split("$").join("$$")));

/**
 * Formats one variable as a line of the service's environment file. Variables may hold secrets, so they are not written
 * in the unit file, where `systemctl show` would print them.
 */
const toEnvFileLine = ([name, value]: [string, string]): string => `${name}="${value.replace(/["\\$`]/g, "\\$&")}"\n`;

export function systemd(): ServiceManager {
  const config = process.env.XDG_CONFIG_HOME || path.join(homedir(), ".config");
  const variables = path.join(consoleFolder(), "autostart.env");
  const systemctl = (...words: string[]): string[] => ["systemctl", "--user", ...words];
  return {
    paths: [path.join(config, "systemd/user", SYSTEMD_UNIT_NAME), variables],
    contents: ({ command, environment }) => [
      [
        "[Unit]",
        "Description=hermit-console",
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        `ExecStart=${command.map(quoteCommandWord).join(" ")}`,
        `EnvironmentFile=${escapePercent(variables).replace(/[*?[\\]/g, "\\$&")}`,
        "Restart=always",
        "RestartSec=10",
        "",
        "[Install]",
        "WantedBy=default.target\n",
      ].join("\n"),
      Object.entries(environment).map(toEnvFileLine).join(""),
    ],
    stop: systemctl("disable", "--now", SYSTEMD_UNIT_NAME),
    start: [systemctl("daemon-reload"), systemctl("enable", "--now", SYSTEMD_UNIT_NAME)],
    query: systemctl("is-active", SYSTEMD_UNIT_NAME),
    running: /^active$/m,
    logs: ["journalctl", "--user", "-u", SYSTEMD_UNIT_NAME],
  };
}
