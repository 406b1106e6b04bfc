import fs from "node:fs";
import path from "node:path";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { links } from "@/lib/base/links";
import { errorMessage } from "@/lib/base/text";
import { findCollieFolders } from "@/lib/collie/folders";
import { isInsideFolder } from "@/lib/hermit/console-folder";
import { absolutePath, ledgerFile, standardHomes } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { explainError, Failure } from "@/lib/i18n/failure";
import { captureIncident } from "@/lib/incidents/capture";
import { prepareTextEdit } from "@/lib/incidents/edits";
import type { Incident } from "@/lib/incidents/format/incident";
import { incidentTitle } from "@/lib/incidents/heading";
import { maskText } from "@/lib/incidents/masks";
import { listMaskedSecrets } from "@/lib/incidents/review";
import { DEFAULT_SHARING, type SharingSettings } from "@/lib/incidents/sharing";
import { saveIncident } from "@/lib/incidents/store";
import { toSuspectedSecretPlaceholder } from "@/lib/incidents/suspects";
import { buildSharedCopy, type SharedCopy } from "@/lib/incidents/teammate-copy";
import { switchToTemporaryKey } from "@/lib/store/keys";
import { isStoreFailure } from "@/lib/store/store";
import { EXPORT_EXTENSIONS, EXPORT_FORMATS } from "@/server/incidents/files";
import { homesFromOptions, type ServiceScopeOptions, serviceScopeFromOptions } from "./options";
import { print, printJson, printToStderr } from "./terminal";

interface ShareOptions extends ServiceScopeOptions {
  task?: string[];
  out?: string;
  title?: string;
  mask?: string[];
  messages: boolean;
  output: boolean;
  aliases?: boolean;
  showPersonal?: boolean;
  show?: string[];
  json?: boolean;
}

/**
 * Whether the folder, or any folder above it, holds a Hermit ledger. Looking for the ledger file also detects homes
 * that the user did not name on the command line.
 */
const isInsideHermitHome = (folder: string): boolean =>
  fs.existsSync(ledgerFile({ name: "", path: folder })) ||
  (folder !== path.dirname(folder) && isInsideHermitHome(path.dirname(folder)));

function checkOutputFile(
  typed: string,
  options: ShareOptions,
): { file: string; extension: keyof typeof EXPORT_FORMATS } {
  const file = absolutePath(typed);
  const extension = EXPORT_EXTENSIONS.find((known) => file.toLowerCase().endsWith(`.${known}`));
  if (!extension) throw new Failure("bad-input", "incidents.error.extension", { path: typed });
  const collie = findCollieFolders({});
  const homes = [...homesFromOptions(options), ...standardHomes()].map((home) => home.path);
  const folders = collie ? [...homes, collie.config, collie.state] : homes;
  const parent = resolveSymlinksIfPossible(path.dirname(file));
  if (folders.some((folder) => isInsideFolder(parent, folder)) || isInsideHermitHome(parent)) {
    throw new Failure("bad-input", "incidents.error.insideHome", { path: file });
  }
  return { file, extension };
}

/**
 * Writes `text` to a temporary file, then renames that file to `file`. Writing to `file` directly would follow a
 * symlink at that path, and could overwrite evidence in a Hermit home.
 */
function writeAtomically(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(draft, text, { flag: "wx" });
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new Failure("bad-input", "incidents.error.write", {
      path: file,
      cause: errorMessage(error).replace(/, \w+ '.*/s, ""),
    });
  }
}

async function buildSharedIncident(
  scope: ServiceScope,
  options: ShareOptions,
): Promise<SharedCopy & { incident: Incident; sharing: SharingSettings }> {
  const captured = await captureIncident(scope, options.task ?? []);
  const { incident: titled } = (await prepareTextEdit({ title: options.title }, {}, [scope.home]))(captured);
  const incident = (options.mask ?? []).reduce(maskText, titled);
  const sharing = {
    ...DEFAULT_SHARING,
    withoutMessages: !options.messages,
    withoutOutput: !options.output,
    aliases: options.aliases ?? false,
    withoutPersonal: !options.showPersonal,
    shownSuspects: (options.show ?? []).map(toSuspectedSecretPlaceholder),
  };
  const reduced = buildSharedCopy(incident, sharing);
  const isSuspect = (text: string): boolean =>
    reduced.suspects.some(({ placeholder }) => placeholder === toSuspectedSecretPlaceholder(text));
  const unknown = options.show?.find((text) => !isSuspect(text));
  if (unknown !== undefined) throw new Failure("bad-input", "incidents.error.notSuspect", { text: unknown });
  return { incident, sharing, ...reduced };
}

export async function shareIncident(options: ShareOptions): Promise<void> {
  const scope = await serviceScopeFromOptions(options);
  const { t, home } = scope;
  const target = options.out === undefined ? null : checkOutputFile(options.out, options);
  let storeWorks = true;
  /**
   * Handles a failure of the console's database. If the user asked for an output file with `--out`, this prints a
   * warning and lets the command go on to write that file. In any other case it rethrows the error.
   */
  function goOnWithoutStore(error: unknown): void {
    if (!target || !isStoreFailure(error)) throw error;
    printToStderr(t.sentences(t("incidents.cli.notKept"), explainError(error, t)));
    storeWorks = false;
    switchToTemporaryKey();
  }
  const { incident, sharing, copy, suspects } = await buildSharedIncident(scope, options).catch((error) => {
    goOnWithoutStore(error);
    return buildSharedIncident(scope, options);
  });
  if (target) writeAtomically(target.file, EXPORT_FORMATS[target.extension].write(copy));
  let id: string | null = null;
  try {
    if (storeWorks) id = saveIncident(incident, resolveSymlinksIfPossible(home.path), sharing);
  } catch (error) {
    goOnWithoutStore(error);
  }

  const [masked, href] = [listMaskedSecrets(copy).length, id && links.incident(id)];
  if (options.json) return printJson({ id, home: home.path, href, file: target?.file ?? null, masked });
  print(["bold", incidentTitle(incident, t)]);
  if (id) print(t("incidents.cli.kept", { id, home: home.path, masked }));
  const hidden = suspects.filter(({ isHidden }) => isHidden).length;
  if (hidden > 0) print(t("incidents.cli.suspects", { count: hidden }));
  print(target ? t("incidents.cli.wrote", { path: target.file }) : t("incidents.cli.next", { href }));
}
