import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const incidents = sqliteTable("incidents", {
  id: text("id").primaryKey(),
  savedAt: integer("saved_at").notNull(),
  /** The real path of the home that it was captured from. Null for an import, and for Collie. */
  home: text("home"),
  /** What the list shows, as JSON, so that listing reads no evidence. */
  heading: text("heading").notNull(),
  /** What the owner withholds from a teammate, as JSON. */
  sharing: text("sharing").notNull(),
  /** The incident as JSON, in the format that it names. */
  document: text("document").notNull(),
  /** The console saved this incident automatically and nobody has changed or shared it, so it may be pruned. */
  automatic: integer("automatic", { mode: "boolean" }).notNull().default(false),
});

/** Maps each fault to the incident saved automatically for it, so that a recurring fault reuses the same incident. */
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
