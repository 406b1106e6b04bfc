// Remedies that several kinds of problem share. Commands are adapted to the service's launcher, operating system and
// Hermit version.

import { quote } from "shell-quote";
import { isPresent, maxBy } from "@/lib/base/collections";
import { HOUR, SECOND } from "@/lib/base/durations";
import { valueOr } from "@/lib/base/source";
import { adapterNamed, DEFAULT_ADAPTER } from "@/lib/hermit/adapters";
import { isContainerPid } from "@/lib/hermit/layout";
import { getLogMarks, logModifiedAt } from "@/lib/hermit/logs/log";
import { say, timePhraseValue } from "@/lib/i18n/phrase";
import type { Case } from "./case";
import { findPersistentErrorCause, type ModelErrorCause } from "./causes";
import { faultIdentityForProblem, findIncidentForFault } from "./kept-faults";
import { logsWrittenSince } from "./log-story";
import type { Problem } from "./problems/problem";
import type { Service } from "./service";
import type { RemedyStep } from "./verdict";

export const quoteForShell = (text: string): string => quote([text]);

/** Builds a shell command that runs `hermit` with the given arguments on this service's home. */
export const hermitCommand = ({ copiedFrom, home }: Service, ...words: string[]): string =>
  `HERMIT_BASE_DIR=${quoteForShell(copiedFrom ?? home)} ${quote(["hermit", ...words])}`;

function launchdLabel({ copiedFrom, home, adapter }: Service): string {
  const slug =
    (copiedFrom ?? home)
      .split("/")
      .at(-1)
      ?.toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "custom";
  return ["com.hermit.serve", slug !== "hermit" && slug, adapter].filter(isPresent).join(".");
}

function restartStepForLauncher(c: Service): RemedyStep {
  const { adapter, process } = c;
  const verb = process.state === "alive" ? "restart" : "start";
  // Recreate the container, because `docker compose restart` would not pick up changes to its `env_file`.
  if (isContainerPid(process.recordedPid))
    return { text: say("step.container", { verb }), command: "docker compose up -d --force-recreate hermit" };
  const log = maxBy(logsWrittenSince(c, c.run?.upFrom ?? 0), logModifiedAt);
  const { hasWorkingControlScript: scriptWorks, autostartsAnyHome } = valueOr(c.work, null)?.generation ?? {};
  if (log?.launcher === "script" && scriptWorks && !getLogMarks(log).some(({ kind }) => kind === "usage-error")) {
    const variable = adapter === DEFAULT_ADAPTER ? "" : `HERMIT_ADAPTER=${quoteForShell(adapter)} `;
    const target = verb === "restart" ? "env-restart" : "env-up";
    return {
      text: say("step.script", { verb }),
      command: `${variable}make ${target} ENV=${quoteForShell(log.file.split("-")[0] ?? "")}`,
    };
  }
  if (log?.launcher === "launchd" && c.onMac && (autostartsAnyHome || (c.copiedFrom ?? c.home).endsWith("/.hermit"))) {
    // `launchctl kickstart` fails if launchd has not loaded the service, so fall back to this command, which loads it.
    const load = hermitCommand(c, "autostart", "enable", "--adapter", adapter);
    return {
      text: say("step.launchd", { verb }),
      command: `launchctl kickstart -k gui/$(id -u)/${quoteForShell(launchdLabel(c))} || ${load}`,
    };
  }
  const how = log?.launcher === "menubar" ? "menubar" : log?.launcher === "launchd" ? "supervised" : "byHand";
  return { text: say(`step.${how}`, { verb }), command: hermitCommand(c, "serve", "--adapter", adapter) };
}

export function restartStep(c: Service): RemedyStep {
  const step = restartStepForLauncher(c);
  return adapterNamed(c.adapter)?.dropsWaitingMessages
    ? { ...step, text: say("step.dropsWaiting", { step: step.text }) }
    : step;
}

/**
 * Builds the advice to save the evidence as an incident. This step is shown before the others, because a restart
 * overwrites the status file and may empty the log.
 */
export function saveEvidenceStep(c: Case, problem: Problem | undefined): RemedyStep {
  const { home, adapter, process, keptFaults, services } = c;
  const kept = problem && findIncidentForFault(keptFaults, faultIdentityForProblem(problem, services), c);
  if (kept)
    return {
      text: say("step.kept", { time: timePhraseValue(kept.savedAt) }),
      at: { kind: "incident", id: kept.incidentId },
    };
  const stated = process.basis === "stated" ? ["--process", process.state] : [];
  const named = adapter === DEFAULT_ADAPTER ? [] : ["--adapter", adapter];
  return { text: say("step.keep"), command: quote(["hermit-console", "share", "--home", home, ...named, ...stated]) };
}

/** Maps a Python module to what `pip install` needs for it, where that is not simply the module's name. */
const PIP_PACKAGE_BY_MODULE: Record<string, string> = {
  anthropic: "anthropic<1",
  lark_oapi: "lark-oapi",
  telegram: "python-telegram-bot[rate-limiter]",
  slack_bolt: "slack-bolt",
  slack_sdk: "slack-sdk",
  PIL: "Pillow",
  yaml: "PyYAML",
  dotenv: "python-dotenv",
  pydantic_settings: "pydantic-settings",
};
/**
 * Python modules whose pip package has the same name. The console suggests `pip install` only for listed modules, since
 * an unknown name taken from a log could be a malicious package.
 */
const MODULES_WITH_SAME_PIP_NAME = [
  "aiohttp",
  "aiolimiter",
  "croniter",
  "fastapi",
  "httpx",
  "mcp",
  "socksio",
  "structlog",
  "typer",
  "uvicorn",
];

function pipInstallCommandForError(error: string): string | undefined {
  const module = /No module named '?(\w+)/.exec(error)?.[1] ?? "telegram";
  const name = Object.hasOwn(PIP_PACKAGE_BY_MODULE, module)
    ? PIP_PACKAGE_BY_MODULE[module]
    : MODULES_WITH_SAME_PIP_NAME.find((known) => known === module);
  return name && `pip install '${name}'`;
}

/** The step that fixes an error which a restart would not cure, such as a missing package. Null for other errors. */
export function remedyForPersistentError(error: string | null | undefined): RemedyStep | null {
  const cause = findPersistentErrorCause(error ?? "");
  const command =
    cause === "missingPackage"
      ? pipInstallCommandForError(error ?? "")
      : cause === "newerSdk"
        ? `pip install '${PIP_PACKAGE_BY_MODULE.anthropic}'`
        : undefined;
  return cause && { text: say(`step.lasting.${cause}`), ...(command && { command }) };
}

/** Builds a step whose command checks whether the system killed the service for lack of memory after `since`. */
export function outOfMemoryCheckStep({ process, onMac, now }: Service, since: number): RemedyStep {
  const command = isContainerPid(process.recordedPid)
    ? "docker inspect --format '{{.State.OOMKilled}}' $(docker compose ps -aq hermit)"
    : onMac
      ? `log show --last ${Math.ceil((now - since) / HOUR) + 1}h --predicate 'eventMessage contains "memorystatus"' | grep -i kill`
      : `sudo journalctl --since @${Math.floor(since / SECOND)} | grep -iE 'out of memory|oom-kill'`;
  return { text: say("step.memory"), command };
}

/** Returns the steps that fix a model error. A new API key, model name or base URL also needs a restart of Hermit. */
export const remedyStepsForModelError = (c: Service, cause: Exclude<ModelErrorCause, "context">): RemedyStep[] =>
  [{ text: say(`step.model.${cause}`) }, ["login", "name", "address"].includes(cause) && restartStep(c)].filter(
    isPresent,
  );
