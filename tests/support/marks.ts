import { finalizeMarkScan } from "@/lib/hermit/logs/find-marks";

/** The marks of a whole file, read in one piece. */
export const findMarks = (lines, modifiedAt = 0, name = "serve.log") =>
  finalizeMarkScan({ marks: [], starts: [], lastDated: null }, lines, { log: name, name, modifiedAt }).marks;
