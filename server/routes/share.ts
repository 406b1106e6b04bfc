import type { Endpoints } from "../context";
import { shareLinkPageResponse } from "../incidents/document";

export const endpoints = { "GET /share/:id": ({ id, t }) => shareLinkPageResponse(id, t) } satisfies Endpoints;
