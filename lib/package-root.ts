import path from "node:path";
import { fileURLToPath } from "node:url";

/** This file runs from `lib/` in tests and from `dist/` once bundled. Both lie directly under the root. */
export const packageRoot = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

/** The bundle of `cli/workers/NAME.ts`, for `new Worker` or `fork`. */
export const workerFile = (name: string): string => path.join(packageRoot, "dist", `${name}.js`);
