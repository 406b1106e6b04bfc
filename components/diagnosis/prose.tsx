import type { ReactNode } from "react";

/**
 * Matches a chat label ("Direct chat …ecf"), a duration ("15 min") or a command-line flag. The pattern is one capture
 * group, so `split` returns the matches at odd indexes.
 */
const NO_WRAP_PHRASE_PATTERN =
  /((?:\b[A-Z][a-z]+(?: chat)?|\p{Script=Han}{2}) …\w+|\b\d{1,3} (?:min\b|分钟)|--[a-z][a-z-]{1,20})/u;

/** Renders text, and prevents line breaks inside chat labels, command-line flags and durations such as "15 min". */
export const TextWithNoWrapPhrases = ({ text }: { text: string }): ReactNode =>
  text.split(NO_WRAP_PHRASE_PATTERN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="whitespace-nowrap">
        {part}
      </span>
    ),
  );
