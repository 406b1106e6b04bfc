import type { PhraseValue } from "@/lib/i18n/phrase";

/** Describes why one of Collie's files could not be read or parsed completely. */
export type FileDamage = { file: string } & (
  | { kind: "unreadable"; cause: PhraseValue }
  | { kind: "invalid" }
  | { kind: "torn"; lines: number }
  | { kind: "cut" }
  | { kind: "absent" }
  | { kind: "not-toml"; line: number; column: number }
  | { kind: "skipped"; line: number; name: string }
);
