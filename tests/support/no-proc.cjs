// Preloaded, it hides the processes in /proc, so that the console reads them through `ps`, as it does on a Mac.
const fs = require("node:fs");

for (const name of ["existsSync", "readFileSync", "readdirSync"]) {
  const real = fs[name];
  fs[name] = (file, ...rest) => real(/^\/proc(?:$|\/(?:\d+|self)\/)/.test(file) ? "/nonexistent" : file, ...rest);
}
require("node:module").syncBuiltinESMExports();
