// Defines the options that several commands share, and converts their values into homes, a translator and a time.
import { type Command, Option } from "commander";
import { assertConsoleFolderOutside } from "@/lib/hermit/console-folder";
import { type Environment, findHomes, HOME_FOLDER_BY_ENVIRONMENT, type Home } from "@/lib/hermit/homes";
import type { OperatorStatedProcessState } from "@/lib/hermit/processes/evidence";
import { chooseAdapter, type ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { createTranslator, machineZone, type Translator, toLocale } from "@/lib/i18n/translator";
import { parseZoneName } from "@/lib/i18n/zones";

export interface LocaleOptions {
  lang?: string;
  tz?: string;
}

export interface HomeOptions extends LocaleOptions {
  home?: string[];
  env?: Environment;
  copy?: boolean;
}

export interface ServiceScopeOptions extends HomeOptions {
  adapter?: string;
  process?: OperatorStatedProcessState;
  now?: string;
}

export const collectRepeatedOption = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function choiceOption(flags: string, description: string, choices: string[]): Option {
  const option = new Option(flags, description).choices(choices);
  const check = option.parseArg;
  return option.argParser((value: string, earlier: unknown) => check?.(value.trim().toLowerCase(), earlier));
}

export const withLocaleOptions = (command: Command): Command =>
  command
    .addOption(
      choiceOption("--lang <language>", "language of the output (default: the system's)", ["en", "zh", "zh-cn"]),
    )
    .option("--tz <zone>", "time zone, such as Asia/Shanghai (default: the system's)");

export const withHomeOptions = (command: Command): Command =>
  withLocaleOptions(
    command
      .option(
        "--home <dir>",
        "a Hermit home (default: HERMIT_BASE_DIR, else the standard homes)",
        collectRepeatedOption,
      )
      .addOption(choiceOption("--env <name>", "short for a standard home", Object.keys(HOME_FOLDER_BY_ENVIRONMENT)))
      .option("--copy", "read the ledger from a private copy"),
  );

/**
 * Adds the options `--process` and `--now`. A home copied from another machine cannot show whether Hermit is running
 * there or what time it is, so these options let the user supply both facts.
 */
export const withProcessAndNowOptions = (command: Command): Command =>
  command
    .addOption(
      choiceOption("--process <state>", "state whether serve is running, for a copied home", ["alive", "dead"]),
    )
    .option("--now <time>", "judge as of this time, for a copied home");

export const withServiceScopeOptions = (command: Command): Command =>
  withProcessAndNowOptions(
    withHomeOptions(command).option("--adapter <name>", "the chat adapter (default: feishu, else the first found)"),
  );

export function translatorFromOptions({ lang, tz }: LocaleOptions): Translator {
  const zone = tz === undefined ? machineZone() : parseZoneName(tz);
  if (!zone) throw new Failure("bad-input", "error.zone", { name: tz ?? "" });
  return createTranslator(toLocale(lang ?? (process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG)), zone);
}

/** Finds the Hermit homes that the command-line options select. Returns an empty array if none is found. */
export function homesFromOptions(options: HomeOptions, mayBeGone?: (path: string) => boolean): Home[] {
  const homes = findHomes({ homes: options.home ?? [], environment: options.env }, mayBeGone);
  assertConsoleFolderOutside(homes.map(({ path }) => path));
  return homes.map((home) => ({ ...home, copy: options.copy }));
}

export const parseNowOption = async ({ now }: ServiceScopeOptions, { zone }: Translator): Promise<number> =>
  now === undefined ? Date.now() : (await import("@/lib/i18n/typed-time")).parseTypedTime(now, zone, Date.now());

export interface RangeOptions {
  from?: string;
  to?: string;
}

/** Converts `--from` and `--to` to timestamps. A date alone in `--to` means the end of that day. */
export async function parseRangeOptions(
  { from, to }: RangeOptions,
  { t, now }: ServiceScope,
): Promise<{ from?: number; to?: number }> {
  const parse = async (text: string | undefined, edge?: "end"): Promise<number | undefined> =>
    text === undefined
      ? undefined
      : (await import("@/lib/i18n/typed-time")).parseTypedTime(text, t.zone, now, { edge });
  return { from: await parse(from), to: await parse(to, "end") };
}

/**
 * Works out which service a command is about. Returns the first home that the options select, together with the
 * adapter, the time to treat as now, and the translator. Throws if no home is found.
 */
export async function serviceScopeFromOptions(options: ServiceScopeOptions): Promise<ServiceScope> {
  const [home] = homesFromOptions(options);
  if (!home) throw new Failure("bad-input", "error.noHome");
  const t = translatorFromOptions(options);
  const now = await parseNowOption(options, t);
  return { home, adapter: chooseAdapter(home, options.adapter), now, stated: options.process, t };
}
