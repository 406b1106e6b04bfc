/** The result of reading evidence. A missing, an empty and an unreadable file lead to different diagnoses. */
export type Source<T> =
  { state: "ok"; value: T } | { state: "absent" } | { state: "empty" } | { state: "unreadable"; cause: string };

export const valueOr = <T, F>(source: Source<T>, fallback: F): T | F =>
  source.state === "ok" ? source.value : fallback;

export const isOk = (source: Source<unknown>): boolean => source.state === "ok";
