import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { readOverview } from "@/lib/queries/overview";
import type { Endpoints, PageLoaders } from "../context";

export const pages = { "/": (context) => readOverview(context, context.query.sent) } satisfies PageLoaders;

export const endpoints = {
  "GET /api/diagnosis": (context) => Response.json(diagnoseHome(context)),
} satisfies Endpoints;
