// A worker that builds one home's search index for the server.
import { constants, setPriority } from "node:os";
import { answerCalls } from "@/lib/base/workers";
import type { Home } from "@/lib/hermit/homes";
import { buildIndex } from "@/lib/search-index/build";

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
answerCalls((home: Home) => buildIndex(home));
