import * as react from "react/jsx-runtime";
import { withControlCharactersEscaped } from "./spell-out";

export { Fragment, type JSX } from "react/jsx-runtime";
export const jsx = withControlCharactersEscaped(react.jsx);
export const jsxs = withControlCharactersEscaped(react.jsxs);
