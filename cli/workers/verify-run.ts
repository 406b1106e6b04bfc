// A worker that runs a full integrity check for the server.
import { serveWorkerCalls } from "@/lib/base/workers";
import type { CheckRequest } from "@/lib/integrity/full-checks";
import { checkHome } from "@/lib/integrity/home";

serveWorkerCalls(({ home, taskId }: CheckRequest, onProgress) => checkHome(home, taskId, onProgress));
