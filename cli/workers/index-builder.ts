// Builds one home's index for a server, and tells it the cause of a failure.
import { constants, setPriority } from "node:os";
import { setImmediate } from "node:timers/promises";
import { buildIndex } from "@/lib/index/update";
import { causeOf } from "@/lib/values/text";

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
// Leaving through `exit` removes any private copy of the ledger.
for (const ending of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(ending, () => process.exit());

try {
  for (const _ of buildIndex(JSON.parse(process.argv[2] ?? ""))) await setImmediate();
  process.exit();
} catch (error) {
  process.send?.(causeOf(error), () => process.exit(1));
}
