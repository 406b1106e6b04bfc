import { readServicePageData } from "@/lib/queries/service";
import type { PageLoaders } from "../context";
import { integerParam } from "../params";

export const pages = {
  "/service": ({ query, ...scope }) =>
    readServicePageData(scope, {
      log: query.log,
      around: integerParam(query, "at"),
      before: integerParam(query, "before"),
    }),
} satisfies PageLoaders;
