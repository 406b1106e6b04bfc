// A global key and a header name, through which the custom server passes data to the Next pages. The server and the
// pages are bundled separately, so they cannot share module state.

/** Where on `globalThis` the server puts its backend. */
export const BACKEND_GLOBAL_KEY = Symbol.for("hermit-console.backend");

/** The request header in which the server passes the request's URL, since Next does not give the URL to a layout. */
export const REQUEST_URL_HEADER = "x-console-address";
