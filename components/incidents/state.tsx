import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { ProblemStatus } from "@/lib/incidents/heading";
import { Badge } from "../kit/badge";

const INCIDENT_STATE_TONES = { open: "bad", resolved: "good", unknown: "neutral" } as const;

export const IncidentStateBadge = ({ view, state }: { view: View; state: ProblemStatus["state"] }): ReactNode =>
  state && <Badge tone={INCIDENT_STATE_TONES[state]}>{view.t(`incidents.status.${state}`)}</Badge>;
