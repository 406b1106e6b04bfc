const formatterByZone = new Map<string, Intl.DateTimeFormat>();
/** Caches formatted times, because formatting is slow and each row of a list asks for the same times repeatedly. */
const formattedTimeCache = new Map<string, string>();
const MAX_CACHED_TIMES = 500;

/** Formats a time in a zone, as in `2026-03-26 14:03:22`. */
export function formatWallClock(zone: string, at: number): string {
  if (Number.isNaN(new Date(at).getTime())) return "????-??-?? ??:??:??";
  // Node 20's `Intl` rejects an offset such as "+08:00" as a time zone, so shift the time and format it as UTC.
  if (/^[+-]/.test(zone)) return formatWallClock("UTC", at - Date.parse(`1970-01-01T00:00${zone}`));
  // Use the Swedish locale because it happens to format times as `2026-03-26 14:03:22`.
  const clock =
    formatterByZone.get(zone) ??
    new Intl.DateTimeFormat("sv-SE", { timeZone: zone, dateStyle: "short", timeStyle: "medium" });
  formatterByZone.set(zone, clock);
  if (formattedTimeCache.size > MAX_CACHED_TIMES) formattedTimeCache.clear();
  const text = formattedTimeCache.get(`${zone} ${at}`) ?? clock.format(at);
  formattedTimeCache.set(`${zone} ${at}`, text);
  return text;
}

/** A zone's offset from UTC at a moment, in minutes. */
export const utcOffsetAt = (zone: string, at: number): number =>
  Math.round((Date.parse(`${formatWallClock(zone, at).replace(" ", "T")}Z`) - at) / 60_000);

export const WELL_KNOWN_ZONES = [
  ...["UTC", "Asia/Shanghai", "Asia/Tokyo", "Asia/Bangkok", "Asia/Kolkata", "Asia/Dubai", "Australia/Sydney"],
  ...["Europe/Berlin", "Europe/London", "Europe/Moscow", "America/Sao_Paulo"],
  ...["America/New_York", "America/Chicago", "America/Los_Angeles", "America/Denver"],
];

/** Returns a well-known time zone whose UTC offset at the time `at` was `offset` minutes, or null. */
export const findZoneWithOffset = (offset: number, at: number): string | null =>
  WELL_KNOWN_ZONES.find((zone) => utcOffsetAt(zone, at) === offset) ?? null;
