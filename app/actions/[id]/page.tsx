import type { ReactNode } from "react";
import { ActionPage } from "@/components/actions/action-page";
import { withSearchTerms } from "@/components/search/found";
import { ScrollToMatch } from "@/components/search/to-match";
import { definePage, type PageProps } from "../../define-page";

function ActionDetailPage({ data, view, query }: PageProps<"/actions/:id">): ReactNode {
  return (
    <>
      <ActionPage view={withSearchTerms(view, query)} id={data.detail.action.id} {...data} />
      {query.q && <ScrollToMatch />}
    </>
  );
}

export default definePage("/actions/:id", ActionDetailPage);
