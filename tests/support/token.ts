/**
 * The token of every console that a test serves. `fetch` and the browser send it, so the tests also pass where the
 * system cannot tell whose a connection is. The tests of access itself send none.
 */
export const TOKEN = "7e57".repeat(16);

export const AUTHORIZATION = { authorization: `Bearer ${TOKEN}` };

/** The environment of a console on a system that cannot tell whose a connection is. */
export const WITHOUT_SOCKET_OWNERS = { NODE_OPTIONS: `--require "${import.meta.dirname}/no-socket-owners.cjs"` };
