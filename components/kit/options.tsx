"use client";
// Renders the `<option>` elements of a menu. This is a client component to keep pages small: for a menu of hundreds of
// chats, the server then serialises a plain array instead of hundreds of React elements.
import type { ReactNode } from "react";

/** `text` holds the label for each of `values`. The JSX runtime escapes control characters in a prop of that name. */
export const SelectOptions = ({ values, text }: { values: string[]; text: string[] }): ReactNode =>
  values.map((value, n) => (
    <option key={value} value={value}>
      {text[n]}
    </option>
  ));
