// Lists the facts that Hermit's bug report form asks for, and says where the incident's evidence came from.
import { isPresent } from "@/lib/base/collections";
import type { Translator } from "@/lib/i18n/translator";
import type { TranslatedHermitEvidence, TranslatedIncident } from "./format/incident";

/**
 * Extracts the Python version from a path in a traceback. Hermit records neither that version nor how it was installed,
 * but such paths show both.
 */
const PYTHON_VERSION_IN_PATH = /(?:\/python|cpython-)(3\.\d{1,2}(?:\.\d{1,2})?)[/-]/;
const INSTALL_METHOD_BY_PATH_PATTERN: [RegExp, string][] = [
  [/\/uv\/tools\/hermit/, "uv tool install"],
  [/\/pipx\/venvs\/hermit/, "pipx install"],
  [/\/Cellar\/hermit/, "Homebrew"],
  [/\/site-packages\/hermit\//, "pip install"],
  [/\/src\/hermit\//, "git clone"],
];

type EnvironmentFact = [label: string, value: string];

function listHermitFacts(evidence: TranslatedHermitEvidence, t: Translator): (EnvironmentFact | null | false)[] {
  const { status, exits, logs, ledger, environment, adapter, home, tasksOnly } = evidence;
  const paths = [
    ...[status.record, ...exits.records].map((record) => record?.exception?.traceback),
    ...logs.flatMap(({ lines }) => lines.map(({ text }) => text)),
  ].join("\n");
  const unknown = t("incidents.env.unknown");
  const model = [environment.provider, environment.model].filter(Boolean).join(" · ");
  return [
    [t("incidents.env.hermit"), ledger.schema ? t("incidents.env.schema", { schema: ledger.schema }) : unknown],
    [t("incidents.env.python"), PYTHON_VERSION_IN_PATH.exec(paths)?.[1] ?? unknown],
    [t("incidents.env.system"), environment.system ?? unknown],
    [
      t("incidents.env.install"),
      INSTALL_METHOD_BY_PATH_PATTERN.find(([pattern]) => pattern.test(paths))?.[1] ?? unknown,
    ],
    !tasksOnly && [t("incidents.env.adapter"), adapter],
    model !== "" && [t("incidents.env.model"), model],
    [t("incidents.env.folder"), home],
    ledger.position && [t("incidents.env.lastEvent"), String(ledger.position.seq)],
  ];
}

export function listEnvironmentFacts(
  { kind, evidence, capturedAt }: TranslatedIncident,
  t: Translator,
): EnvironmentFact[] {
  const own: (EnvironmentFact | null | false)[] =
    kind === "hermit" ? listHermitFacts(evidence, t) : [[t("incidents.env.folder"), evidence.folders.config]];
  return [...own.filter(isPresent), [t("incidents.column.captured"), t.dateTime(capturedAt)]];
}
