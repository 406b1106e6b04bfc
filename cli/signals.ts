/**
 * Exits normally on a signal, so that the exit handlers run: they remove ledger copies and close the monitor's records.
 */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(0));
}
