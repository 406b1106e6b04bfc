// Compares the settings of two starts of a service, and describes each difference.
import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { STARTUP_FILES, type StartupFile } from "@/lib/hermit/visible-settings";
import { type Phrase, quotedText, say, timePhraseValue } from "@/lib/i18n/phrase";
import type { ServiceStart } from "./settings";

export interface SettingDifference {
  /** What changed: a setting such as `model`, a file name, or a file name followed by a key in that file. */
  what: string;
  /** The earlier value. Null if it was not set, is not known, or may be a secret. */
  from: string | null;
  to: string | null;
  /** The change as a clause for use in a sentence about a restart, such as "changed the model from A to B". */
  clause: Phrase;
}

export interface DatedSettingChange extends SettingDifference {
  /**
   * When the start or reload applied this change. For an edit that the service has not read yet, the time of the edit.
   */
  at: number;
  text: Phrase;
}

const MAX_DIFFERENCES_IN_SUMMARY = 4;
const SINGLE_VALUE_SETTINGS = ["model", "provider", "profile", "credentials", "schema"] as const;
const LIST_SETTINGS = ["plugins", "mcp"] as const;

function describeValueDifference(
  what: string,
  name: Phrase,
  from: string | undefined,
  to: string | undefined,
): SettingDifference {
  const how =
    from === undefined ? (to ? "set" : "added") : to === undefined ? "removed" : from && to ? "changed" : "replaced";
  const clause = say(`change.${how}`, { name, from: quotedText(from ?? ""), to: quotedText(to ?? "") });
  return { what, from: from || null, to: to || null, clause };
}

function diffSettingValues(before: ServiceStart, after: ServiceStart): SettingDifference[] {
  return SINGLE_VALUE_SETTINGS.flatMap((what) => {
    const [from, to] = [before.values[what], after.values[what]];
    if (from === undefined || to === undefined || from === to) return [];
    return describeValueDifference(what, say(`setting.${what}`), from || undefined, to || undefined);
  });
}

function diffSettingLists(before: ServiceStart, after: ServiceStart): SettingDifference[] {
  return LIST_SETTINGS.flatMap((what) => {
    const [from, to] = [before.lists[what], after.lists[what]];
    if (!from || !to) return [];
    const [added, gone] = [to.filter((name) => !from.includes(name)), from.filter((name) => !to.includes(name))];
    const values = (names: string[]): Phrase["values"] => ({
      count: names.length,
      names: quotedText(names.join(", "), 120),
    });
    return [
      added.length > 0 && {
        what,
        from: null,
        to: added.join(", "),
        clause: say(`change.${what}.added`, values(added)),
      },
      gone.length > 0 && { what, from: gone.join(", "), to: null, clause: say(`change.${what}.gone`, values(gone)) },
    ].filter(isPresent);
  });
}

function diffKeysInStartupFile(file: StartupFile, before: ServiceStart, after: ServiceStart): SettingDifference[] {
  const [from, to] = [before.files[file]?.values, after.files[file]?.values];
  if (!from || !to) return [];
  const [earlier, later] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
  return uniq([...earlier.keys(), ...later.keys()])
    .filter((name) => earlier.get(name) !== later.get(name))
    .map((name) => {
      const label = say("setting.inFile", { file, name: quotedText(name.replace(/^profiles\.default\./, "")) });
      return describeValueDifference(`${file} ${name}`, label, earlier.get(name), later.get(name));
    });
}

function diffStartupFile(file: StartupFile, before: ServiceStart, after: ServiceStart): SettingDifference | null {
  const [from, to] = [before.files[file]?.editedAt, after.files[file]?.editedAt];
  // If the file's state at the earlier start is unknown, it counts as edited only when it was modified after that
  // start.
  if (to === undefined || (from === undefined ? (to ?? 0) < before.at + SECOND : from === to)) return null;
  const clause =
    to === null ? say("change.fileGone", { file }) : say("change.file", { file, time: timePhraseValue(to) });
  return { what: file, from: null, to: null, clause };
}

/** Lists the settings that differ between two starts: logged values first, then values in files, then edited files. */
export function findDifferences(before: ServiceStart, after: ServiceStart): SettingDifference[] {
  const logged = [...diffSettingValues(before, after), ...diffSettingLists(before, after)];
  const servers = logged.flatMap(({ what, from, to }) => (what === "mcp" ? `${from ?? to}`.split(", ") : []));
  const isTold = ({ what, from, to }: SettingDifference): boolean =>
    servers.some((name) => what === `mcp.json ${name}`) ||
    ((from ?? to) !== null && logged.some((other) => other.from === from && other.to === to));
  return [
    ...logged,
    ...STARTUP_FILES.flatMap((file) => diffKeysInStartupFile(file, before, after)).filter((one) => !isTold(one)),
    ...STARTUP_FILES.map((file) => diffStartupFile(file, before, after)).filter(isPresent),
  ];
}

/** Joins the clauses of the first few differences into one phrase, with a count of the rest. */
export function summarizeDifferences(differences: SettingDifference[]): Phrase {
  const rest = differences.length - MAX_DIFFERENCES_IN_SUMMARY;
  const clauses = differences.slice(0, MAX_DIFFERENCES_IN_SUMMARY).map(({ clause }) => clause);
  if (rest > 0) clauses.push(say("change.more", { count: rest }));
  return clauses.reduce((first, second, n) => say("change.and", { first, second, isLast: n === clauses.length - 1 }));
}

/** Names a start for use inside a sentence, such as "the restart at 22:17". */
export const describeServiceStart = ({ at, isReload }: ServiceStart): Phrase =>
  say("change.start", { isReload, time: timePhraseValue(at) });

export const toDatedSettingChange = (difference: SettingDifference, start: ServiceStart): DatedSettingChange => ({
  ...difference,
  at: start.at,
  text: say("change.sentence", { start: describeServiceStart(start), clause: difference.clause }),
});

/** What each start changed from the one before. Oldest first. */
export const listSettingChanges = (starts: ServiceStart[]): DatedSettingChange[] =>
  starts
    .slice(1)
    .flatMap((start, index) =>
      findDifferences(starts[index] as ServiceStart, start).map((difference) =>
        toDatedSettingChange(difference, start),
      ),
    );
