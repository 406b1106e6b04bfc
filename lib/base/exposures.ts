// Where a secret went. Nothing here holds its value.

/** From the nearest to the furthest: in a call, in a person's message, in a command that can reach out, in an answer. */
export const REACHES = ["read", "pasted", "sent", "answered"] as const;
export type Reach = (typeof REACHES)[number];

/** The furthest that one secret went in one task. The store keeps this as JSON, so a field must keep its meaning. */
export interface Exposure {
  /** The same for the same value within a home. It is a hash, keyed so that only the ledger's reader can test a guess. */
  secretId: string;
  /** The setting, header or option that it stood under. */
  name: string | null;
  how: Reach;
  at: number;
  /** Null for a message that became no task. */
  taskId: string | null;
  /** The conversation, or the chat to which a job posted it. */
  chat: string;
  /** It is in a message that a group's members can read. */
  inGroup: boolean;
  /** The call that sent it, or else the first that had it. */
  actionId: string | null;
  /** The command that printed it, masked. */
  source: string | null;
}

/** The higher, the sooner it should be rotated. */
export const gravity = ({ how, inGroup }: Exposure): number => REACHES.indexOf(how) + (inGroup ? REACHES.length : 0);
