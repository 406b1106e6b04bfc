import * as react from "react/jsx-dev-runtime";
import { spellingOut } from "./spell-out";

export { Fragment, type JSX } from "react/jsx-dev-runtime";
export const jsxDEV = spellingOut(react.jsxDEV);
