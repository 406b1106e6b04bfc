// The names that logrotate and newsyslog give to a log's older files.

/**
 * Matches what log rotation adds to a file name: a number such as `.1`, or a date such as `-20260312`, `.2026-03-12` or
 * `.20260312T000000`.
 */
const ROTATION_NUMBER_OR_DATE = String.raw`[._-](\d[\dT._:-]*)`;
const COMPRESSION_SUFFIX = String.raw`(?:\.(?:gz|bz2|xz|zst))?`;
const NAME_ROTATED_AFTER_EXTENSION = new RegExp(
  String.raw`^(.+\.[a-z]+|[a-z]+)${ROTATION_NUMBER_OR_DATE}()${COMPRESSION_SUFFIX}$`,
);
const NAME_ROTATED_BEFORE_EXTENSION = new RegExp(
  String.raw`^(.+?)${ROTATION_NUMBER_OR_DATE}(\.[a-z]+?)${COMPRESSION_SUFFIX}$`,
);
/** Matches files rotated by hand: `.old`, `.bak`, or only compressed. */
const MANUALLY_ROTATED_NAME = new RegExp(
  String.raw`^(.+)()()(?:\.(?:old|bak)${COMPRESSION_SUFFIX}|\.(?:gz|bz2|xz|zst))$`,
);

export interface RotatedFileName {
  /** The file's name before it was rotated. */
  log: string;
  /** The number or date that rotation added to the name, such as `1` or `20260312`. Empty if it added neither. */
  stamp: string;
}

/**
 * Splits a rotated file's name, such as `serve.log.1`, into the original name and the number or date. Returns null if
 * `name` does not look rotated, or if `isLog` rejects the original name.
 */
export function parseRotatedFileName(name: string, isLog: (name: string) => boolean): RotatedFileName | null {
  for (const pattern of [NAME_ROTATED_AFTER_EXTENSION, NAME_ROTATED_BEFORE_EXTENSION, MANUALLY_ROTATED_NAME]) {
    const [, stem, stamp = "", extension] = pattern.exec(name) ?? [];
    if (stem && isLog(stem + extension)) return { log: stem + extension, stamp };
  }
  return null;
}

/**
 * Sorts rotated files by the number or date in their names, because copying a home may reset modification times. Falls
 * back to modification times unless the names are all numbered or all dated.
 */
export function sortNewestFirst<File extends { stamp: string; modifiedAt: number }>(files: File[]): File[] {
  if (files.every(({ stamp }) => /^\d{1,4}$/.test(stamp))) return files.toSorted((a, b) => +a.stamp - +b.stamp);
  const digits = ({ stamp }: File): string => stamp.replace(/\D/g, "");
  const areDated = files.every((file) => /^20\d{6}/.test(digits(file)));
  return files.toSorted((a, b) => (areDated ? digits(b).localeCompare(digits(a)) : b.modifiedAt - a.modifiedAt));
}
