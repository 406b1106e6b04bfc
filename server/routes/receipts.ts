import { readReceipt } from "@/lib/queries/action";
import type { PageLoaders } from "../context";

export const pages = { "/receipts/:id": (context) => readReceipt(context, context.id) } satisfies PageLoaders;
