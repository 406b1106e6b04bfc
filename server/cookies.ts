// Reads a cookie whose value is a query string, which is how the console stores the user's choices.

import type { Query } from "@/components/view";

export const readCookie = (headers: Headers, name: string): URLSearchParams =>
  new URLSearchParams(new RegExp(`(?:^|; )${name}=([^;]*)`).exec(headers.get("cookie") ?? "")?.[1]);

/**
 * Sets a cookie, and redirects to the URL in the form's `back` field. `changes` gives query parameters to set in that
 * URL; an undefined value removes the parameter.
 */
export function redirectBack(form: URLSearchParams, changes: Query, cookie: string, saved: URLSearchParams): Response {
  const back = new URL(form.get("back") ?? "/", "http://console");
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) back.searchParams.delete(name);
    else back.searchParams.set(name, value);
  }
  const headers = {
    location: back.pathname.replace(/^\/+/, "/") + back.search,
    "set-cookie": `${cookie}=${saved}; Path=/; Max-Age=31536000; SameSite=Lax; HttpOnly`,
  };
  return new Response(null, { status: 303, headers });
}
