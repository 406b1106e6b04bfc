// Parses a time zone that a user typed, such as "Asia/Tokyo", "beijing" or "UTC+8".

const PLACE_NAMES_BY_ZONE: Record<string, string> = {
  "Asia/Shanghai": "beijing china 东八区 北京 上海 中国 深圳 广州 杭州",
  "Asia/Hong_Kong": "香港",
  "Asia/Taipei": "台北",
  "Asia/Tokyo": "东京 日本",
  "Asia/Seoul": "首尔",
  "Asia/Singapore": "新加坡",
  "Asia/Kolkata": "kolkata delhi mumbai india 印度",
  "Australia/Sydney": "悉尼",
  "Europe/London": "伦敦",
  "Europe/Kyiv": "kyiv",
  "Europe/Berlin": "柏林",
  "Europe/Paris": "巴黎",
  "America/New_York": "纽约",
  "America/Los_Angeles": "san_francisco 洛杉矶 旧金山",
};

/**
 * The abbreviations that name only one zone. Others are refused, since `Intl` silently takes CST for Chicago and BST
 * for Dhaka.
 */
const UNAMBIGUOUS_ABBREVIATION = /^(utc|uct|gmt|est|mst|hst|pst|jst|cet|eet|met|wet|prc|roc|rok)$/;
/** Matches a UTC offset. The sign is optional, because an unescaped URL loses a "+". */
const UTC_OFFSET_PATTERN = /^(?:(?:utc|gmt)?_?(?<sign>[+-])|(?=\d\d:))(?<hours>\d{1,2})(?::?(?<minutes>[0-5]\d))?$/;

function canonicalZoneName(name: string | undefined): string | null {
  try {
    return name ? new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone : null;
  } catch {
    return null;
  }
}

/** Converts typed text to an IANA zone name or an offset such as `+08:00`. Null if it is unknown or ambiguous. */
export function parseZoneName(name: string): string | null {
  const typed = name
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace("−", "-")
    .replace(/\s+/g, "_")
    .replace(/时间$|_time$/, "");
  if (typed === "") return null;
  const { sign = "+", hours, minutes = "00" } = UTC_OFFSET_PATTERN.exec(typed)?.groups ?? {};
  if (hours) return Number(hours) > 14 ? null : `${sign}${hours.padStart(2, "0")}:${minutes}`;
  if (/^[a-z]{3}$/.test(typed) && !UNAMBIGUOUS_ABBREVIATION.test(typed)) return null;
  const place = Object.keys(PLACE_NAMES_BY_ZONE).find((zone) => PLACE_NAMES_BY_ZONE[zone]?.split(" ").includes(typed));
  return (
    canonicalZoneName(place ?? typed) ??
    canonicalZoneName(Intl.supportedValuesOf("timeZone").find((zone) => zone.toLowerCase().endsWith(`/${typed}`)))
  );
}
