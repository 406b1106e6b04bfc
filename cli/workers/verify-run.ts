// A server's full check.
import { answerCalls } from "@/lib/base/workers";
import type { CheckRequest } from "@/lib/integrity/full-checks";
import { checkHome } from "@/lib/integrity/home";

answerCalls(({ home, taskId }: CheckRequest, onProgress) => checkHome(home, taskId, onProgress));
