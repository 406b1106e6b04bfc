import type { ReactNode } from "react";

/** Matches a chat label ("Direct chat …ecf"), a duration ("15 min") or an option. `split` puts them at odd indexes. */
const NO_WRAP_PATTERN =
  /((?:\b[A-Z][a-z]+(?: chat)?|\p{Script=Han}{2}) …\w+|\b\d{1,3} (?:min\b|分钟)|--[a-z][a-z-]{1,20})/u;

/** A sentence in which no line ends in the middle of a chat's label or an option, or between a number and its minutes. */
export const TextWithNoWrapPhrases = ({ text }: { text: string }): ReactNode =>
  text.split(NO_WRAP_PATTERN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="whitespace-nowrap">
        {part}
      </span>
    ),
  );
