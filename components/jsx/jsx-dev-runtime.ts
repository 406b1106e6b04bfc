import * as react from "react/jsx-dev-runtime";
import { withEscapedControls } from "./spell-out";

export { Fragment, type JSX } from "react/jsx-dev-runtime";
export const jsxDEV = withEscapedControls(react.jsxDEV);
