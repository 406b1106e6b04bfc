import type { ReactNode } from "react";
import { NotFound } from "@/components/shell/not-found";
import { backend, currentRequest } from "./define-page";

/** Next renders this beside every page in case it is needed, so it reads nothing. */
export default async function NotFoundPage(): Promise<ReactNode> {
  return <NotFound request={await currentRequest()} homeNames={backend().homeNames} />;
}
