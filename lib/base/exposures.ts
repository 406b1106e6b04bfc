// Types that describe where a secret was exposed. They never hold the secret itself.

/**
 * How a secret was exposed, mildest first: read by a tool call, pasted by a person, sent in a command that can reach
 * the network, or repeated in the bot's answer.
 */
export const EXPOSURE_KINDS = ["read", "pasted", "sent", "answered"] as const;
export type ExposureKind = (typeof EXPOSURE_KINDS)[number];

/**
 * The most serious way in which one secret was exposed in one task. The console's database stores these objects as
 * JSON, so do not change what an existing field means.
 */
export interface SecretExposure {
  /**
   * An id for the secret, unique within a home. It is an HMAC of the secret whose key comes from the ledger, so someone
   * who cannot read the ledger cannot use the id to guess the secret.
   */
  secretId: string;
  /** The name of the setting, header or option whose value was the secret. */
  name: string | null;
  how: ExposureKind;
  at: number;
  /** The task in which the secret was exposed. Null if the secret was in a chat message that started no task. */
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
