import type { View } from "@/components/view";
import { api, links } from "@/lib/base/links";

/** The address of one of an incident's endpoints. */
export const incidentEndpointUrl = ({ view, data }: { view: View; data: { id: string } }, name: string): string =>
  view.href(api.under(`${links.incident(data.id)}/${name}`));
