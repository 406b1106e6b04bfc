import * as react from "react/jsx-runtime";
import { withEscapedControls } from "./spell-out";

export { Fragment, type JSX } from "react/jsx-runtime";
export const jsx = withEscapedControls(react.jsx);
export const jsxs = withEscapedControls(react.jsxs);
