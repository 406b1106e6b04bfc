/** A signal would skip the exit handlers, which remove private copies and close the watcher's records. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(0));
}
