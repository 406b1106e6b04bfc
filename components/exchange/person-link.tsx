import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { Link } from "../kit/link";

/** A person's name, linked to the page that lists their requests and lets the operator rename them. */
export const PersonLink = ({ view, id, className }: { view: View; id: string; className?: string }): ReactNode => (
  <Link view={view} to={links.person(id)} title={id} className={className}>
    {view.personName?.(id) ?? id}
  </Link>
);
