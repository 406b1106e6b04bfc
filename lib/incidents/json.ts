// Converts incidents to and from JSON. Stored and imported incidents pass the same checks.

import { asJsonObject } from "@/lib/base/json";
import { errorMessage, oneLine } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import {
  createIncidentShape,
  IDENTITY_REWRITER,
  INCIDENT_FORMAT_NAME,
  INCIDENT_FORMAT_VERSION,
  type Incident,
} from "./format/incident";
import { migrateIncident, type StoredHomePath } from "./format/migrate";

export const JSON_LIMITS = { bytes: 16_000_000, values: 1_000_000, depth: 32 };

const incidentJsonShape = createIncidentShape(IDENTITY_REWRITER);

export const tooLargeFailure = (): Failure =>
  new Failure("too-large", "incidents.error.tooLarge", {
    megabytes: JSON_LIMITS.bytes / 1e6,
    values: JSON_LIMITS.values,
  });

/** Throws if JSON text is too large, too deeply nested or has too many values. It checks without parsing the text. */
function assertWithinJsonLimits(json: string): void {
  if (Buffer.byteLength(json) > JSON_LIMITS.bytes) throw tooLargeFailure();
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json.charAt(at);
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if ("]}".includes(character)) depth--;
    else if (",[{".includes(character)) {
      if (++values > JSON_LIMITS.values) throw tooLargeFailure();
      if (character !== "," && ++depth > JSON_LIMITS.depth) {
        throw new Failure("bad-input", "incidents.error.tooDeep", { depth: JSON_LIMITS.depth });
      }
    }
  }
}

/** Serialises an incident. Throws if the JSON exceeds the limits that apply when an incident is read back. */
export function toJson(incident: Incident): string {
  const json = JSON.stringify(incident);
  assertWithinJsonLimits(json);
  return json;
}

function validateIncident(value: unknown): Incident {
  const parsed = incidentJsonShape.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Failure("bad-input", "incidents.error.malformed", { field: parsed.error.issues[0]?.path.join(".") ?? "" });
}

export function fromJson(json: string, home?: StoredHomePath): Incident {
  if (!json.trimStart().startsWith("{")) throw new Failure("bad-input", "incidents.error.notIncident");
  assertWithinJsonLimits(json);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new Failure("bad-input", "incidents.error.notJson", { cause: oneLine(errorMessage(error), 120) });
  }
  const { format, version } = asJsonObject(value);
  if (format !== INCIDENT_FORMAT_NAME) throw new Failure("bad-input", "incidents.error.notIncident");
  if (typeof version === "number" && version > INCIDENT_FORMAT_VERSION) {
    throw new Failure("bad-input", "incidents.error.newer", {
      version: String(version),
      known: INCIDENT_FORMAT_VERSION,
    });
  }
  return version === 1 ? migrateIncident(asJsonObject(value), home, validateIncident) : validateIncident(value);
}

export function decodeUtf8File(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Failure("bad-input", "incidents.error.encoding");
  }
}
