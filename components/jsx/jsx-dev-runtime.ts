import * as react from "react/jsx-dev-runtime";
import { withControlCharactersEscaped } from "./spell-out";

export { Fragment, type JSX } from "react/jsx-dev-runtime";
export const jsxDEV = withControlCharactersEscaped(react.jsxDEV);
