// A worker that runs a full integrity check for the server.
import { answerCalls } from "@/lib/base/workers";
import type { CheckRequest } from "@/lib/integrity/full-checks";
import { checkHome } from "@/lib/integrity/home";

answerCalls(({ home, taskId }: CheckRequest, onProgress) => checkHome(home, taskId, onProgress));
