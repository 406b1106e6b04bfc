import { IntlMessageFormat } from "intl-messageformat";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { catalog } from "@/messages";
import { formatWallClock } from "./clock";
import { parseZoneName } from "./zones";

export const LOCALES = ["en", "zh-CN"] as const;
export type Locale = (typeof LOCALES)[number];
export type MessageKey = keyof typeof catalog;
export type MessageParams = Record<string, string | number | boolean | null>;

/** Translates messages and formats values for one language and time zone. Every displayed time goes through it. */
export interface Translator {
  (key: MessageKey, params?: MessageParams): string;
  locale: Locale;
  zone: string;
  /** Formats the date, as in `2026-03-26`. */
  date(at: number): string;
  /** Formats the time of day, as in `14:03:22`. */
  time(at: number): string;
  dateTime(at: number): string;
  /** Formats the day, as in `Mar 26`. The year is added if it differs from the year of `now`. */
  day(at: number, now: number): string;
  /** Formats only the time if `at` is on the same day as `now`, and otherwise the day followed by the time. */
  moment(at: number, now: number): string;
  duration(length: number): string;
  bytes(size: number): string;
  /** Returns the display name of an adapter's chat platform, such as "Slack" for `slack`, with no spaces around it. */
  platform(adapter: string): string;
  /**
   * Translates a term from the evidence, such as a status. An unknown term is returned as it is, since Hermit may add
   * new ones.
   */
  word(group: string, word: string): string;
  /** Joins translated sentences with the spacing that the language needs, skipping empty arguments. */
  sentences(...parts: (string | null | false | undefined)[]): string;
}

const messageFormatCache = new Map<string, IntlMessageFormat>();

function translate(locale: Locale, key: MessageKey, params?: MessageParams): string {
  const message: string = catalog[key][locale === "en" ? 0 : 1];
  if (!message.includes("{")) return message;
  const format =
    messageFormatCache.get(message + locale) ?? new IntlMessageFormat(message, locale, undefined, { ignoreTag: true });
  messageFormatCache.set(message + locale, format);
  return String(format.format(params));
}

function formatDuration(locale: Locale, length: number): string {
  const count = (unit: number, within = Infinity): number => Math.floor((Math.max(0, length) % within) / unit);
  if (length < SECOND) return translate(locale, "unit.milliseconds", { n: count(1) });
  if (length < MINUTE) return translate(locale, "unit.seconds", { n: count(SECOND) });
  if (length < HOUR) return translate(locale, "unit.minutes", { n: count(MINUTE) });
  if (length < DAY) return translate(locale, "unit.hours", { n: count(HOUR), rest: count(MINUTE, HOUR) });
  return translate(locale, "unit.days", { n: count(DAY), rest: count(HOUR, DAY) });
}

function formatBytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, size)) / 3));
  return `${Number((size / 1000 ** power).toFixed(1))} ${["B", "kB", "MB", "GB"][power]}`;
}

export function createTranslator(locale: Locale, zone: string): Translator {
  const dateTime = (at: number): string => formatWallClock(zone, at);
  const date = (at: number): string => dateTime(at).slice(0, -9);
  const time = (at: number): string => dateTime(at).slice(-8);
  function day(at: number, now: number): string {
    const [year = "", month = "", n = ""] = date(at)
      .split("-")
      .map((part) => part.replace(/^0/, ""));
    return translate(locale, "unit.day", { month, n, year: date(now).startsWith(year) ? "none" : year });
  }
  return Object.assign((key: MessageKey, params?: MessageParams) => translate(locale, key, params), {
    locale,
    zone,
    date,
    time,
    dateTime,
    bytes: formatBytes,
    day,
    platform: (adapter: string) => translate(locale, "platform", { adapter }).trim(),
    moment: (at: number, now: number) => (date(at) === date(now) ? time(at) : `${day(at, now)} ${time(at)}`),
    duration: (length: number) => formatDuration(locale, length),
    word: (group: string, word: string) =>
      `${group}.${word}` in catalog ? translate(locale, `${group}.${word}` as MessageKey) : word,
    sentences: (...parts: (string | null | false | undefined)[]) =>
      parts.filter(Boolean).join(locale === "en" ? " " : ""),
  });
}

/** The language for a tag such as `zh`, `zh_CN.UTF-8` or an Accept-Language header. */
export const toLocale = (tag: string | undefined): Locale => (/^zh/i.test(tag ?? "") ? "zh-CN" : "en");

/** This machine's time zone, or UTC if TZ names no valid zone. */
export const machineZone = (): string =>
  parseZoneName(new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "") ?? "UTC";
