// Preloaded into a console, this moves its clock and the machine's uptime on by the milliseconds in a file.
const fs = require("node:fs");
const { ageProcesses } = require("./age-processes.cjs");

const { now } = Date;
const ahead = () => Number(fs.readFileSync(process.env.TEST_CLOCK, "utf8"));
Date.now = () => now() + ahead();
ageProcesses(() => ahead() / 1000);
