// Remedies that several kinds of problem share. Each command fits this launcher, this platform and this Hermit.
import { quote } from "shell-quote";
import { maxBy, present } from "@/lib/base/collections";
import { valueOr } from "@/lib/base/source";
import { DEFAULT_ADAPTER } from "@/lib/hermit/adapters";
import { isContainerPid } from "@/lib/hermit/layout";
import { marksOf, modifiedAt } from "@/lib/hermit/logs/log";
import { say } from "@/lib/i18n/phrase";
import { lastingCauseOf, type ModelCause } from "./causes";
import { logsSince } from "./log-story";
import type { Service } from "./service";
import type { Step } from "./verdict";

export const shellWord = (text: string): string => quote([text]);

/** One of Hermit's own commands, for this home. */
export const hermitCommand = ({ copiedFrom, home }: Service, ...words: string[]): string =>
  `HERMIT_BASE_DIR=${shellWord(copiedFrom ?? home)} ${quote(["hermit", ...words])}`;

function launchdLabel({ copiedFrom, home, adapter }: Service): string {
  const slug =
    (copiedFrom ?? home)
      .split("/")
      .at(-1)
      ?.toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "custom";
  return ["com.hermit.serve", slug !== "hermit" && slug, adapter].filter(present).join(".");
}

export function restart(c: Service): Step {
  const { adapter, process } = c;
  const verb = process.state === "alive" ? "restart" : "start";
  // `restart` would not read a changed env_file.
  if (isContainerPid(process.recordedPid))
    return { text: say("step.container", { verb }), command: "docker compose up -d --force-recreate hermit" };
  const log = maxBy(logsSince(c, c.run?.upFrom ?? 0), modifiedAt);
  const scriptWorks = valueOr(c.work, null)?.generation.hasWorkingControlScript;
  if (log?.launcher === "script" && scriptWorks && !marksOf(log).some(({ kind }) => kind === "usage-error")) {
    const variable = adapter === DEFAULT_ADAPTER ? "" : `HERMIT_ADAPTER=${shellWord(adapter)} `;
    const target = verb === "restart" ? "env-restart" : "env-up";
    return {
      text: say("step.script", { verb }),
      command: `${variable}make ${target} ENV=${shellWord(log.file.split("-")[0] ?? "")}`,
    };
  }
  if (log?.launcher === "launchd" && c.onMac) {
    // `kickstart` fails for a job that is not loaded.
    const load = hermitCommand(c, "autostart", "enable", "--adapter", adapter);
    return {
      text: say("step.launchd", { verb }),
      command: `launchctl kickstart -k gui/$(id -u)/${shellWord(launchdLabel(c))} || ${load}`,
    };
  }
  const how = log?.launcher === "menubar" ? "menubar" : log?.launcher === "launchd" ? "supervised" : "byHand";
  return { text: say(`step.${how}`, { verb }), command: hermitCommand(c, "serve", "--adapter", adapter) };
}

/** A restart overwrites the status and may empty the log, so this comes before any other step. */
export function keepEvidence({ home, adapter, process }: Service): Step {
  const stated = process.basis === "stated" ? ["--process", process.state] : [];
  const named = adapter === DEFAULT_ADAPTER ? [] : ["--adapter", adapter];
  return { text: say("step.keep"), command: quote(["hermit-console", "share", "--home", home, ...named, ...stated]) };
}

/** The remedy for an error that a restart would only meet again. */
export function lastingRemedy(error: string | null | undefined): Step | null {
  const cause = lastingCauseOf(error ?? "");
  return cause && { text: say(`step.lasting.${cause}`) };
}

/** Hermit reads a new key or model only when it starts. */
export const modelRemedy = (c: Service, cause: Exclude<ModelCause, "context">): Step[] =>
  [{ text: say(`step.model.${cause}`) }, (cause === "login" || cause === "name") && restart(c)].filter(present);
