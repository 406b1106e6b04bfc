// Preloaded into a console, it takes away both ways of telling whose a connection is: /proc/net and lsof.
const childProcess = require("node:child_process");
const fs = require("node:fs/promises");
const { promisify } = require("node:util");

const { readFile } = fs;
const { execFile } = childProcess;
fs.readFile = (file, ...rest) => readFile(String(file).startsWith("/proc/net/") ? "/nonexistent" : file, ...rest);
const withoutLsof =
  (run) =>
  (file, ...rest) =>
    run(file.endsWith("/lsof") ? "false" : file, ...rest);
childProcess.execFile = Object.assign(withoutLsof(execFile), { [promisify.custom]: withoutLsof(promisify(execFile)) });
require("node:module").syncBuiltinESMExports();
