import type { Readable } from "node:stream";
import type { ActionOutput } from "@/lib/actions/action";
import { readToolOutput } from "@/lib/actions/detail";
import { prettyJson } from "@/lib/base/python-json";
import { type Source, valueOr } from "@/lib/base/source";
import { type ArtifactText, readArtifact, streamArtifact, verifyArtifactHash } from "@/lib/hermit/artifacts";
import type { Home } from "@/lib/hermit/homes";
import { type ArtifactRow, getArtifact } from "@/lib/hermit/ledger/records";
import { Failure } from "@/lib/i18n/failure";
import { readById } from "./by-id";

const SHOWN_CONTENT_LIMIT = 100_000;
const MAX_HASHED_BYTES = 200_000_000;

export interface ArtifactPage {
  artifact: Omit<ArtifactRow, "row">;
  /** The artifact's text. Its `intact` field is null only if the file is too large to hash during a request. */
  content: Source<ArtifactText & { binary: boolean }>;
  /** The stdout and stderr, if the artifact holds a command's output. */
  output: ActionOutput | null;
}

function readArtifactContent(home: Home, artifact: ArtifactPage["artifact"]): ArtifactPage["content"] {
  const read = readArtifact(home, artifact, SHOWN_CONTENT_LIMIT);
  if (read.state !== "ok") return read;
  const { text, cut, size, extension } = read.value;
  const intact =
    cut && size <= MAX_HASHED_BYTES ? valueOr(verifyArtifactHash(home, artifact), null) : read.value.intact;
  const binary = text.includes("\0");
  // Hermit already indents nearly all of its JSON. Indented JSON is shown unchanged; only one-line JSON is reformatted.
  const compact = extension === "json" && !cut && !text.includes("\n");
  return {
    state: "ok",
    value: { ...read.value, intact, binary, text: binary ? "" : compact ? prettyJson(text) : text },
  };
}

export const readArtifactPage = (home: Home, typedId: string): ArtifactPage =>
  readById(home, typedId, (ledger, id) => {
    const stored = getArtifact(ledger, id);
    if (!stored) return undefined;
    const { row: _row, ...artifact } = stored;
    const output = artifact.kind === "tool_output" ? readToolOutput(ledger, id, SHOWN_CONTENT_LIMIT) : null;
    return { artifact, content: readArtifactContent(ledger.home, artifact), output: output?.stdout ? output : null };
  });

/**
 * Opens an artifact's file for download. Returns a stream of its bytes, and a file name that is safe to save it under.
 */
export function openArtifactStream(home: Home, id: string): { name: string; stream: Readable } {
  const artifact = readById(home, id, getArtifact);
  const file = streamArtifact(home, artifact);
  if (file.state === "unreadable")
    throw new Failure("unreadable", "actions.artifact.unreadable", { cause: file.cause });
  if (file.state !== "ok") throw new Failure("not-found", "actions.damage.missing");
  const extension = ["json", "md", "txt"].find((known) => known === file.value.extension) ?? "bin";
  return { name: `${artifact.id.replace(/\W/g, "_").slice(0, 80)}.${extension}`, stream: file.value.stream };
}
