import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { endMutes, setMute } from "@/lib/store/mutes";

/** Notices can be muted for at most this many days, so that they resume even if the operator forgets to unmute them. */
const MAX_MUTE_DAYS = 7;

const DURATION_UNITS: [spellings: RegExp, length: number][] = [
  [/^(s|secs?|seconds?|秒钟?)$/, SECOND],
  [/^(m|mins?|minutes?|分钟?)$/, MINUTE],
  [/^(h|hrs?|hours?|个?小时)$/, HOUR],
  [/^(d|days?|天)$/, DAY],
];

/** Parses a duration such as 30m, 1.5h or 1h30min. Returns NaN for anything else, such as a number with no unit. */
function parseDuration(text: string): number {
  const lengths = text.split(/(?<=[^\d.])(?=\d)/).map((part) => {
    const [, number, unit = ""] = /^([\d.]+)(.+)$/.exec(part) ?? [];
    return Number(number) * (DURATION_UNITS.find(([spellings]) => spellings.test(unit))?.[1] ?? Number.NaN);
  });
  return lengths.reduce((sum, length) => sum + length);
}

function requireValidDuration(text: string, typed: string): number {
  const length = parseDuration(text);
  if (!(length >= SECOND)) throw new Failure("bad-input", "mute.error.length", { typed });
  if (length > MAX_MUTE_DAYS * DAY) throw new Failure("bad-input", "mute.error.tooLong", { days: MAX_MUTE_DAYS });
  return Math.round(length);
}

/**
 * Mutes notices for `homes`, or for every home if that is null. `typed` is a duration such as `30m`, or `off` to
 * unmute.
 */
export function muteOrUnmuteNotices(homes: Home[] | null, typed: string, now: number): void {
  const text = typed.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  if (text === "off") endMutes(homes);
  else setMute(homes, now + requireValidDuration(text, typed));
}
