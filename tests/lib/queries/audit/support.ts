import { listAuditRecords } from "@/lib/queries/audit/records";
import { scopeOf } from "../../diagnosis/support";
import { indexed } from "../../search-index/support";

export const GROUP = { chat: "team", sender: "mei" };

export function audited(home, period = {}) {
  indexed(home);
  return listAuditRecords(scopeOf(home, "alive"), period) as Record<string, Record<string, unknown>[]>;
}
