import { createBackend } from "@/server/backend";
import { createOnDemandShareListener } from "@/server/http/share-gate";
import { shareResponse } from "@/server/http/share-response";

/** The console's endpoints in this process, with no pages and no monitor. */
export function consoleFor(story) {
  const settings = {
    homes: [story.home],
    monitor: { refresh: () => [] },
    origin: "http://127.0.0.1:1",
    zone: "UTC",
    collie: null,
    share: createOnDemandShareListener("http://127.0.0.1:1", (incoming) => shareResponse(incoming, console.error)),
  };
  const backend = createBackend(settings, (fault) => {
    throw new Error(fault);
  });
  const send = (address, init) => backend.respond(new Request(settings.origin + address, init));
  const post = (address, fields = {}, headers) =>
    send(`/api/incidents${address}`, { method: "POST", body: new URLSearchParams(fields), headers });
  const get = async (address) => (await send(`/api/incidents${address}`)).json();
  return {
    share: settings.share,
    post,
    get,
    open: (address) => send(`/api/incidents${address}`),
    importFile: (body) => send("/api/incidents/import", { method: "POST", body }),
    keep: async (fields) => /incident_\w+/.exec((await post("", fields)).headers.get("location"))[0],
    /** All that a teammate can be given: a new link, and each kind of file. */
    async shared(id, lang = "en") {
      await post(`/${id}/links`);
      const link = new URL((await get(`/${id}/share`)).links[0].url).pathname;
      const addresses = [
        `${link}?lang=${lang}`,
        ...["html", "md", "json"].map((format) => `/api/incidents/${id}/export?format=${format}&lang=${lang}`),
      ];
      return Promise.all(
        addresses.map(async (address) => (await (await send(address)).text()).replace(/<style>.*<\/style>/s, "")),
      );
    },
  };
}
