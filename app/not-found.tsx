import type { ReactNode } from "react";
import { NotFound } from "@/components/shell/not-found";
import { currentRequest, getBackend } from "./define-page";

/** Next renders this component along with every page in case it is needed, so it must not read any evidence. */
export default async function NotFoundPage(): Promise<ReactNode> {
  return <NotFound request={await currentRequest()} homeNames={getBackend().homeNames} />;
}
