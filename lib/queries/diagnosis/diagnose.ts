import { judge } from "@/lib/diagnosis/judge";
import type { Scope } from "@/lib/hermit/scope";
import { readerOf } from "../chat-names";
import { readEvidence } from "./read-evidence";
import { type Diagnosis, wordDiagnosis } from "./wording";

/** Reads a home, judges it, and words the result. */
export const diagnoseHome = (scope: Scope): Diagnosis =>
  wordDiagnosis(judge(readEvidence(scope)), readerOf(scope.home, scope));
