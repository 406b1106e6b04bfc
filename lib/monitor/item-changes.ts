import { SECOND } from "@/lib/base/durations";
import type { Closing } from "@/lib/diagnosis/problems/closing";
import type { Home } from "@/lib/hermit/homes";
import type { HomeState, ServiceState } from "./home";
import type { OpenItem } from "./reading";

/** Serve records its end a moment before its process goes. Only after this is it really stuck. */
const STOPPING = 30 * SECOND;

export type ToldItem = Pick<OpenItem, "id" | "code" | "subject" | "adapter">;

/** What a listener has been told of one home. It is kept as JSON. */
export interface Told {
  /** Each adapter's last settled verdict. */
  verdicts: Record<string, string>;
  /** By subject. */
  items: Record<string, ToldItem & { verdict: string; dismissed?: boolean; closes?: Closing; at?: number }>;
}

export interface ItemChange {
  event: "fault" | "recovered";
  at: number;
  home: Home;
  service: ServiceState;
  item: ToldItem;
  /** The item in full, unless it has closed. */
  open: OpenItem | null;
  /** The service's verdict before a fault, or during what has now recovered. */
  previous: string;
}

const subjectKey = ({ subject }: ToldItem): string => `${subject.kind} ${subject.id}`;

/** A start is no recovery yet, since it may end in the same crash. */
const isSettled = ({ label, since }: ServiceState): boolean =>
  label !== "starting" && (label !== "stuck-stopping" || Date.now() - since > STOPPING);

/** What to tell a listener now, and what it will then have been told. A first sight of a home tells nothing. */
export function changesSince(before: Told | null, state: HomeState): { told: Told; changes: ItemChange[] } {
  const { home, services, items } = state;
  const at = Date.now();
  const told: Told = { verdicts: {}, items: {} };
  const changes: ItemChange[] = [];
  // A listener is told of each subject's gravest item, which is its first.
  const current = new Map<string, OpenItem>();
  for (const item of items) if (!current.has(subjectKey(item))) current.set(subjectKey(item), item);
  const serviceOf = ({ adapter }: ToldItem): ServiceState | undefined =>
    services.find((one) => one.adapter === adapter);

  for (const service of services) {
    const { adapter, label } = service;
    told.verdicts[adapter] = isSettled(service) ? label : (before?.verdicts[adapter] ?? label);
  }
  for (const [key, item] of Object.entries(before?.items ?? {})) {
    const service = serviceOf(item);
    const open = current.get(key);
    // A dismissed item has not recovered. It still closes in its time, or opens again with new evidence.
    if (!service || (item.dismissed && open && !open.dismissed && !open.under && isSettled(service))) continue;
    if (open || !isSettled(service) || !service.hasClosed(item.closes ?? "unseen", item.at ?? 0))
      told.items[key] = {
        ...item,
        adapter: open?.adapter ?? item.adapter,
        dismissed: open?.dismissed || item.dismissed,
      };
    else changes.push({ event: "recovered", at, home, service, item, open: null, previous: item.verdict });
  }
  for (const [key, open] of current) {
    const [service, earlier] = [serviceOf(open), told.items[key]];
    if (!service || !isSettled(service) || open.dismissed || open.under) continue;
    // A service that was unconnected and is now dead is news. A chat that fails in a new way is not.
    if (earlier && (open.subject.kind !== "service" || earlier.code === open.code)) continue;
    const { id, code, subject, adapter } = open;
    const item = { id, code, subject, adapter };
    told.items[key] = { ...item, verdict: service.label, closes: open.closes, at };
    const previous = before?.verdicts[adapter] ?? "never-started";
    if (before) changes.push({ event: "fault", at, home, service, item, open, previous });
  }
  return { told, changes };
}
