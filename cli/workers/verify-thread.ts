// A worker thread that checks the integrity of one part of a ledger at a time.
import { serveWorkerCalls } from "@/lib/base/workers";
import type { Home } from "@/lib/hermit/homes";
import { type IntegrityCheckJob, runIntegrityCheckJob } from "@/lib/integrity/jobs";

serveWorkerCalls(({ home, job }: { home: Home; job: IntegrityCheckJob }) => runIntegrityCheckJob(home, job));
