import type { ReactNode } from "react";

/** A label such as "Direct chat …ecf". Splitting on this leaves the labels at the odd places. */
const LABEL = /((?:\b[A-Z][a-z]+(?: chat)?|\p{Script=Han}{2}) …\w+)/u;

/** A sentence in which no line ends in the middle of a chat's label. */
export const Prose = ({ text }: { text: string }): ReactNode =>
  text.split(LABEL).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="whitespace-nowrap">
        {part}
      </span>
    ),
  );
