// A worker that builds one home's search index for the server.
import { constants, setPriority } from "node:os";
import { serveWorkerCalls } from "@/lib/base/workers";
import type { Home } from "@/lib/hermit/homes";
import { buildIndex } from "@/lib/search-index/build";

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
serveWorkerCalls((home: Home) => buildIndex(home));
