import type { View } from "@/components/view";
import { api, links } from "@/lib/base/links";

/** Builds the URL of the API endpoint `name` for this incident. */
export const incidentEndpointUrl = ({ view, data }: { view: View; data: { id: string } }, name: string): string =>
  view.href(api.under(`${links.incident(data.id)}/${name}`));
