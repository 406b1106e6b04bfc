import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const incidents = sqliteTable("incidents", {
  id: text("id").primaryKey(),
  savedAt: integer("saved_at").notNull(),
  /** The real path of the home from which the incident was captured. Null if it was imported or is about Collie. */
  home: text("home"),
  /** A JSON summary for the list of incidents, so that the list does not have to load each incident's evidence. */
  heading: text("heading").notNull(),
  /** The user's choices of what to hide when this incident is shared with a teammate, as JSON. */
  sharing: text("sharing").notNull(),
  /** The whole incident as JSON. The JSON states which version of the incident format it uses. */
  document: text("document").notNull(),
  /** The console saved this incident automatically and nobody has changed or shared it, so it may be pruned. */
  automatic: integer("automatic", { mode: "boolean" }).notNull().default(false),
});

/**
 * Links each fault, such as a crash, to the incident that the console saved automatically for it. When the same fault
 * recurs, the console finds that incident here and reuses it.
 */
export const incidentFaults = sqliteTable("incident_faults", {
  /** The home's real path, a space, and the fault's name. */
  fault: text("fault").primaryKey(),
  incidentId: text("incident_id")
    .notNull()
    .references(() => incidents.id, { onDelete: "cascade" }),
  seenAt: integer("seen_at").notNull(),
});

export const shareLinks = sqliteTable(
  "share_links",
  {
    token: text("token").primaryKey(),
    incidentId: text("incident_id")
      .notNull()
      .references(() => incidents.id, { onDelete: "cascade" }),
    createdAt: integer("created_at").notNull(),
    expiresAt: integer("expires_at").notNull(),
    revokedAt: integer("revoked_at"),
  },
  (table) => [index("share_links_by_incident").on(table.incidentId)],
);

export const keys = sqliteTable("keys", {
  name: text("name").primaryKey(),
  value: blob("value", { mode: "buffer" }).notNull(),
});
