// The two names through which the server talks to the Next pages. They are separate bundles and share no modules.

/** Where on `globalThis` the server puts its backend. */
export const BACKEND_GLOBAL_KEY = Symbol.for("hermit-console.backend");

/** The request header in which the server passes the request's URL, since Next does not give the URL to a layout. */
export const REQUEST_URL_HEADER = "x-console-address";
