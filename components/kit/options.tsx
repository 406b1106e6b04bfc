"use client";
// A client component, so that a page sends a menu of hundreds of chats as a plain list and not as a tree of elements.
import type { ReactNode } from "react";

export const Options = ({ choices }: { choices: [value: string, label: string][] }): ReactNode =>
  choices.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
