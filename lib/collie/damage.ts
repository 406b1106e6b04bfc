import type { PhraseValue } from "@/lib/i18n/phrase";

/** A file that could not be read whole. */
export type FileDamage = { file: string } & (
  | { kind: "unreadable"; cause: PhraseValue }
  | { kind: "invalid" }
  | { kind: "torn"; lines: number }
  | { kind: "cut" }
  | { kind: "absent" }
  | { kind: "not-toml"; line: number; column: number }
  | { kind: "skipped"; line: number; name: string }
);
