/**
 * Normalises an id that the user typed. An id that Hermit generated, such as `task_3FA9`, is lower-cased. Any other id,
 * such as a chat's, keeps its capitals.
 */
export const canonicalId = (typed: string): string =>
  typed.trim().replace(/^[a-z_]+_[0-9a-f]+$/i, (id) => id.toLowerCase());

/** Shortens a long id to its first and last seven characters. */
export const shortId = (id: string): string => id.replace(/^(.{7}).{3,}(.{7})$/u, "$1…$2");

export const MAX_CHAT_NAME_LENGTH = 60;
