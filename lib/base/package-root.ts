import { createRequire } from "node:module";
import path from "node:path";

/** The package's root folder. Resolving the package by its own name works both from the sources and from `dist/`. */
export const packageRoot = path.dirname(createRequire(import.meta.url).resolve("hermit-console/package.json"));

/** Returns the path of the built bundle of `cli/workers/NAME.ts`, to pass to `new Worker` or `fork`. */
export const workerFile = (name: string): string => path.join(packageRoot, "dist", `${name}.js`);
