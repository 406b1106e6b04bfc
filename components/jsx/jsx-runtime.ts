import * as react from "react/jsx-runtime";
import { spellingOut } from "./spell-out";

export { Fragment, type JSX } from "react/jsx-runtime";
export const jsx = spellingOut(react.jsx);
export const jsxs = spellingOut(react.jsxs);
