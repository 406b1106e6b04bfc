// Types that describe where a secret was exposed. They never hold the secret itself.

/**
 * How a secret was exposed, mildest first: read by a tool call, pasted by a person, sent in a command that can reach
 * the network, or repeated in the bot's answer.
 */
export const EXPOSURE_KINDS = ["read", "pasted", "sent", "answered"] as const;
export type ExposureKind = (typeof EXPOSURE_KINDS)[number];

/** The worst exposure of one secret in one task. The store saves this as JSON, so a field must keep its meaning. */
export interface SecretExposure {
  /**
   * Identifies the secret within a home. It is a keyed hash, so only someone who can read the ledger can test a guess.
   */
  secretId: string;
  /** The name of the setting, header or option whose value was the secret. */
  name: string | null;
  how: ExposureKind;
  at: number;
  /** Null for a message that became no task. */
  taskId: string | null;
  /** The id of the conversation, or of the chat to which a scheduled job posted the secret. */
  chat: string;
  /** Whether the secret is in a message that a group's members can read. */
  inGroup: boolean;
  /** The tool call that sent the secret, or else the first call that contained it. */
  actionId: string | null;
  /** The command that printed the secret, with secrets masked. */
  source: string | null;
}

/** Ranks an exposure: the higher the number, the sooner the secret should be rotated. */
export const exposureSeverity = ({ how, inGroup }: SecretExposure): number =>
  EXPOSURE_KINDS.indexOf(how) + (inGroup ? EXPOSURE_KINDS.length : 0);
