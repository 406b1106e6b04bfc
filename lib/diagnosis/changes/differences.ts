// What differs between the settings of two starts.
import { uniq } from "es-toolkit";
import { present } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { STARTUP_FILES, type StartupFile } from "@/lib/hermit/visible-settings";
import { type Phrase, quoted, say, when } from "@/lib/i18n/phrase";
import type { Start } from "./settings";

export interface Difference {
  /** A setting such as `model`, a file, or a file and a name in it. */
  what: string;
  /** The earlier value. Null if it was not set, is not known, or may be a secret. */
  from: string | null;
  to: string | null;
  /** What a restart did, as in "changed the model from A to B". */
  clause: Phrase;
}

export interface Change extends Difference {
  /**
   * When the start or reload applied this change. For an edit that the service has not read yet, the time of the edit.
   */
  at: number;
  text: Phrase;
}

const MAX_CLAUSES_SHOWN = 4;
const VALUES = ["model", "provider", "profile", "credentials", "schema"] as const;
const LISTS = ["plugins", "mcp"] as const;

function differentValue(what: string, name: Phrase, from: string | undefined, to: string | undefined): Difference {
  const how =
    from === undefined ? (to ? "set" : "added") : to === undefined ? "removed" : from && to ? "changed" : "replaced";
  const clause = say(`change.${how}`, { name, from: quoted(from ?? ""), to: quoted(to ?? "") });
  return { what, from: from || null, to: to || null, clause };
}

function differentValues(before: Start, after: Start): Difference[] {
  return VALUES.flatMap((what) => {
    const [from, to] = [before.values[what], after.values[what]];
    if (from === undefined || to === undefined || from === to) return [];
    return differentValue(what, say(`setting.${what}`), from || undefined, to || undefined);
  });
}

function differentLists(before: Start, after: Start): Difference[] {
  return LISTS.flatMap((what) => {
    const [from, to] = [before.lists[what], after.lists[what]];
    if (!from || !to) return [];
    const [added, gone] = [to.filter((name) => !from.includes(name)), from.filter((name) => !to.includes(name))];
    const values = (names: string[]): Phrase["values"] => ({
      count: names.length,
      names: quoted(names.join(", "), 120),
    });
    return [
      added.length > 0 && {
        what,
        from: null,
        to: added.join(", "),
        clause: say(`change.${what}.added`, values(added)),
      },
      gone.length > 0 && { what, from: gone.join(", "), to: null, clause: say(`change.${what}.gone`, values(gone)) },
    ].filter(present);
  });
}

function differentNames(file: StartupFile, before: Start, after: Start): Difference[] {
  const [from, to] = [before.files[file]?.values, after.files[file]?.values];
  if (!from || !to) return [];
  const [earlier, later] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
  return uniq([...earlier.keys(), ...later.keys()])
    .filter((name) => earlier.get(name) !== later.get(name))
    .map((name) => {
      const label = say("setting.inFile", { file, name: quoted(name.replace(/^profiles\.default\./, "")) });
      return differentValue(`${file} ${name}`, label, earlier.get(name), later.get(name));
    });
}

function differentFile(file: StartupFile, before: Start, after: Start): Difference | null {
  const [from, to] = [before.files[file]?.editedAt, after.files[file]?.editedAt];
  // If the file's state at the earlier start is unknown, it counts as edited only when it was modified after that
  // start.
  if (to === undefined || (from === undefined ? (to ?? 0) < before.at + SECOND : from === to)) return null;
  const clause = to === null ? say("change.fileGone", { file }) : say("change.file", { file, time: when(to) });
  return { what: file, from: null, to: null, clause };
}

/** Lists the settings that differ between two starts: logged values first, then values in files, then edited files. */
export function findDifferences(before: Start, after: Start): Difference[] {
  const logged = [...differentValues(before, after), ...differentLists(before, after)];
  const servers = logged.flatMap(({ what, from, to }) => (what === "mcp" ? `${from ?? to}`.split(", ") : []));
  const isTold = ({ what, from, to }: Difference): boolean =>
    servers.some((name) => what === `mcp.json ${name}`) ||
    ((from ?? to) !== null && logged.some((other) => other.from === from && other.to === to));
  return [
    ...logged,
    ...STARTUP_FILES.flatMap((file) => differentNames(file, before, after)).filter((one) => !isTold(one)),
    ...STARTUP_FILES.map((file) => differentFile(file, before, after)).filter(present),
  ];
}

/** Joins the clauses of the first few differences into one phrase, with a count of the rest. */
export function joinClauses(differences: Difference[]): Phrase {
  const rest = differences.length - MAX_CLAUSES_SHOWN;
  const clauses = differences.slice(0, MAX_CLAUSES_SHOWN).map(({ clause }) => clause);
  if (rest > 0) clauses.push(say("change.more", { count: rest }));
  return clauses.reduce((first, second, n) => say("change.and", { first, second, isLast: n === clauses.length - 1 }));
}

/** Names a start for use inside a sentence, such as "the restart at 22:17". */
export const nameStart = ({ at, isReload }: Start): Phrase => say("change.start", { isReload, time: when(at) });

export const changeAt = (difference: Difference, start: Start): Change => ({
  ...difference,
  at: start.at,
  text: say("change.sentence", { start: nameStart(start), clause: difference.clause }),
});

/** What each start changed from the one before. Oldest first. */
export const listChanges = (starts: Start[]): Change[] =>
  starts
    .slice(1)
    .flatMap((start, index) =>
      findDifferences(starts[index] as Start, start).map((difference) => changeAt(difference, start)),
    );
