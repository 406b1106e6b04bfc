// Preloaded into a console, this moves its clock and the machine's uptime on by the milliseconds in a file.
const fs = require("node:fs");
const os = require("node:os");

const [now, uptime] = [Date.now, os.uptime];
const ahead = () => Number(fs.readFileSync(process.env.TEST_CLOCK, "utf8"));
Date.now = () => now() + ahead();
os.uptime = () => uptime() + ahead() / 1000;
require("node:module").syncBuiltinESMExports();
