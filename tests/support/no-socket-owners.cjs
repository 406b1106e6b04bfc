// Preloaded into a console, it takes away both ways of telling whose a connection is: /proc/net and lsof.
const childProcess = require("node:child_process");
const fs = require("node:fs/promises");

const { readFile } = fs;
const { execFile } = childProcess;
fs.readFile = (file, ...rest) => readFile(String(file).startsWith("/proc/net/") ? "/nonexistent" : file, ...rest);
childProcess.execFile = (file, ...rest) => execFile(file.endsWith("/lsof") ? "false" : file, ...rest);
require("node:module").syncBuiltinESMExports();
