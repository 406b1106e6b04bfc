const childProcess = require("node:child_process");
const os = require("node:os");

/** The `etime` column of `ps`, `[[days-]hours:]minutes:seconds`, up to and with its seconds. */
const ELAPSED = /^( *\d+ +\S+ +[\d:-]*:)(\d+)/gm;

/**
 * For a test that moves the clock on: makes the machine and its processes older by `seconds()`. Otherwise every process
 * would seem to have started later. /proc dates a process by the uptime, and `ps` by its elapsed time.
 */
exports.ageProcesses = (seconds) => {
  const [{ uptime }, { execFileSync }] = [os, childProcess];
  os.uptime = () => uptime() + seconds();
  childProcess.execFileSync = (program, args, options) => {
    const output = execFileSync(program, args, options);
    if (program !== "/bin/ps" || !args.join().includes("etime")) return output;
    return output.replace(ELAPSED, (_, start, elapsed) => start + (Number(elapsed) + seconds()));
  };
  require("node:module").syncBuiltinESMExports();
};
