import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { Link } from "../kit/link";

/** A person by name, leading to their requests, where they can be named. */
export const PersonLink = ({ view, id, className }: { view: View; id: string; className?: string }): ReactNode => (
  <Link view={view} to={links.person(id)} title={id} className={className}>
    {view.personName?.(id) ?? id}
  </Link>
);
