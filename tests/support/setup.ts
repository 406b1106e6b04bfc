import fc from "fast-check";
import { scratch } from "./scratch";

fc.configureGlobal({ seed: 1403, numRuns: 200 });

// No test may meet the developer's own homes or data.
process.env.HOME = scratch();
process.env.HERMIT_CONSOLE_DIR = scratch();
delete process.env.HERMIT_BASE_DIR;
