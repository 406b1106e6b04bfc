import { listJobs, readJob } from "@/lib/queries/schedules";
import type { PageLoaders } from "../context";
import { integerParam } from "../params";

export const pages = {
  "/schedules": (context) => listJobs(context),
  "/schedules/:id": (context) => readJob(context, context.id, integerParam(context.query, "before")),
} satisfies PageLoaders;
