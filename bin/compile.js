import { ensureBuilt } from "./build.js";

ensureBuilt(["cli", "pages"]);
