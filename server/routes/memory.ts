import { listMemories, readMemory } from "@/lib/queries/memory";
import type { PageLoaders } from "../context";

export const pages = {
  "/memory": (context) => {
    const { q, state, before } = context.query;
    return listMemories(context, { text: q, state: state?.toLowerCase(), before });
  },
  "/memory/:id": (context) => readMemory(context, context.id),
} satisfies PageLoaders;
