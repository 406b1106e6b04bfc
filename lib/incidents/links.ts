import { randomBytes } from "node:crypto";
import { and, desc, eq, gt, isNull, type SQL } from "drizzle-orm";
import { DAY } from "@/lib/base/durations";
import { Failure } from "@/lib/i18n/failure";
import { openStore, withStore } from "@/lib/store/store";
import { incidents, shareLinks } from "@/lib/store/tables/incidents";

export const LINK_LIFETIME_DAYS = { usual: 7, most: 365 };

export type ShareLink = typeof shareLinks.$inferSelect;

/**
 * Matches a share link's token, which is 192 random bits. Tokens are hexadecimal because a chat program may drop a
 * final `-` or `_` from a link.
 */
export const SHARE_TOKEN_PATTERN = "[0-9a-f]{48}";

export const activeShareLinkCondition = (now: number): SQL | undefined =>
  and(isNull(shareLinks.revokedAt), gt(shareLinks.expiresAt, now));

export function createShareLink(incidentId: string, now: number, days = LINK_LIFETIME_DAYS.usual): ShareLink {
  if (!Number.isInteger(days) || days < 1 || days > LINK_LIFETIME_DAYS.most) {
    throw new Failure("bad-input", "incidents.error.days", { most: LINK_LIFETIME_DAYS.most });
  }
  const link = { token: randomBytes(24).toString("hex"), incidentId, createdAt: now, expiresAt: now + days * DAY };
  return withStore((store) => {
    // Old automatic incidents get deleted. Clear the `automatic` flag so that an incident that was shared never is.
    store.update(incidents).set({ automatic: false }).where(eq(incidents.id, incidentId)).run();
    return store.insert(shareLinks).values(link).returning().get();
  });
}

export function revokeShareLink(incidentId: string, token: string, now: number): void {
  const link = and(eq(shareLinks.incidentId, incidentId), eq(shareLinks.token, token));
  const { changes } = withStore((store) => store.update(shareLinks).set({ revokedAt: now }).where(link).run());
  if (changes === 0) throw new Failure("not-found", "error.notFound", { id: token });
}

/** Returns all of an incident's share links, newest first, including expired and revoked ones. */
export function getShareLinks(incidentId: string): ShareLink[] {
  const links = openStore().select().from(shareLinks).where(eq(shareLinks.incidentId, incidentId));
  return links.orderBy(desc(shareLinks.createdAt)).all();
}

/** The link with this token, unless it has expired or was revoked. */
export function getActiveShareLink(token: string, now: number): ShareLink | undefined {
  const link = and(eq(shareLinks.token, token), activeShareLinkCondition(now));
  return openStore().select().from(shareLinks).where(link).get();
}

export const hasActiveShareLink = (now: number): boolean =>
  withStore((store) => store.select().from(shareLinks).where(activeShareLinkCondition(now)).get()) !== undefined;
