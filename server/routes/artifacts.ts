import { openArtifactStream, readArtifactPage } from "@/lib/queries/artifact";
import type { Endpoints, PageLoaders } from "../context";
import { downloadResponse } from "../download";

export const pages = { "/artifacts/:id": ({ home, id }) => readArtifactPage(home, id) } satisfies PageLoaders;

export const endpoints = {
  "GET /api/artifacts/:id/download": ({ home, id }) => {
    const { stream, name } = openArtifactStream(home, id);
    return downloadResponse(stream, name);
  },
} satisfies Endpoints;
