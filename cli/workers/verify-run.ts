// A worker that runs a full integrity check for the server.
import { serveWorkerCalls } from "@/lib/base/workers";
import type { IntegrityCheckRequest } from "@/lib/integrity/full-checks";
import { checkHomeIntegrity } from "@/lib/integrity/home";

serveWorkerCalls(({ home, taskId }: IntegrityCheckRequest, onProgress) => checkHomeIntegrity(home, taskId, onProgress));
