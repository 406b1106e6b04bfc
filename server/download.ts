import { Readable } from "node:stream";

/** A response that makes the browser save the stream as a file, and never render it. */
export const downloadResponse = (stream: Readable, name: string, type = "application/octet-stream"): Response =>
  new Response(Readable.toWeb(stream) as ReadableStream, {
    headers: {
      "content-type": type,
      "content-disposition": `attachment; filename="${name}"`,
      "content-security-policy": "sandbox; default-src 'none'",
    },
  });
