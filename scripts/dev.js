// Serves the demo while you edit: `npm run dev [-- OPTIONS OF serve]`.
// Next reloads the views in place. Any other edit restarts the server, and the open page then reloads itself.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { ensureDependenciesInstalled } from "../bin/build.js";
import { removeBuildStamp } from "../bin/stamps.js";

ensureDependenciesInstalled();
const { context } = await import("esbuild");
const { bundleOptions, writeStyles } = await import("./bundle-options.js");

const userArgs = process.argv.slice(2);
const demoArgs = userArgs.some((word) => /^--(home|env)\b/.test(word)) ? [] : ["--demo"];

/** @type {{ child: import("node:child_process").ChildProcess, closed: Promise<unknown> } | undefined} */
let server;
/**
 * Extra arguments for restarts, so that the server reuses its port and does not open another browser tab.
 * @type {string[]}
 */
let restartArgs = [];

async function stopServer() {
  server?.child.kill();
  await server?.closed;
}

function startServer() {
  const args = ["--enable-source-maps", "dist/main.js", "serve", ...demoArgs, ...userArgs, ...restartArgs];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  child.stdout.on("data", (text) => {
    process.stdout.write(text);
    const port = /http:\/\/127\.0\.0\.1:(\d+)/.exec(text)?.[1];
    if (port) restartArgs = ["--port", port, "--no-open"];
  });
  server = { child, closed: once(child, "close") };
}

/**
 * Matches the source paths whose changes do not restart the server. The server's bundle does include views from these
 * folders, for exported incidents, so exports show an edit only after the next restart.
 */
const NON_SERVER_PATH_PATTERN = /^(app|components|node_modules)\//;
/** The modification time of each server source file, recorded when esbuild loaded it. @type {string[]} */
let loadedSourceVersions = [];
let runningServerVersion = "";

/** @param {import("esbuild").BuildResult} result */
async function restartIfChanged({ errors }) {
  if (errors.length > 0) return;
  await writeStyles();
  const version = loadedSourceVersions.sort().join();
  if (version === runningServerVersion && server?.child.exitCode === null) return;
  runningServerVersion = version;
  await stopServer();
  startServer();
}

const devBundleOptions = bundleOptions("development");
const bundler = await context({
  ...devBundleOptions,
  plugins: [
    ...(devBundleOptions.plugins ?? []),
    {
      name: "serve",
      setup(build) {
        build.onStart(() => {
          removeBuildStamp("dist");
          loadedSourceVersions = [];
        });
        build.onLoad({ filter: /./, namespace: "file" }, ({ path: file }) => {
          if (!NON_SERVER_PATH_PATTERN.test(path.relative(".", file)))
            loadedSourceVersions.push(`${file} ${fs.statSync(file).mtimeMs}`);
          return undefined;
        });
        build.onEnd(restartIfChanged);
      },
    },
  ],
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.once(signal, () => stopServer().then(() => process.exit(0)));
await bundler.watch();
