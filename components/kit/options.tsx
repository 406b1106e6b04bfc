"use client";
// Renders the `<option>` elements of a menu. This is a client component to keep pages small: for a menu of hundreds of
// chats, the server then serialises a plain array instead of hundreds of React elements.
import type { ReactNode } from "react";

export const SelectOptions = ({ choices }: { choices: [value: string, label: string][] }): ReactNode =>
  choices.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
