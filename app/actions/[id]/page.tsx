import type { ReactNode } from "react";
import { ActionPage } from "@/components/actions/action-page";
import { definePage, type PageProps } from "../../define-page";

function Action({ data, view }: PageProps<"/actions/:id">): ReactNode {
  return <ActionPage view={view} id={data.detail.action.id} {...data} />;
}

export default definePage("/actions/:id", Action);
