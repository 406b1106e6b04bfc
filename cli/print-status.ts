import { isFault, verdictLabel } from "@/lib/diagnosis/verdict";
import type { Translator } from "@/lib/i18n/translator";
import type { StatusSummary } from "@/lib/queries/status";
import { printProblems } from "./print-problems";
import { print } from "./terminal";

export function printStatus(
  { ok, services, attention, dismissed, blindSpots }: StatusSummary,
  t: Translator,
  now: number,
): void {
  const place = (home: string, adapter: string | null): string => (adapter ? `${home} · ${t.platform(adapter)}` : home);
  for (const { home, adapter, verdict } of services) {
    const label = verdictLabel(verdict);
    print([isFault(label) ? "red" : "green", t(`verdict.${label}`)], ["dim", ` · ${place(home, adapter)}`]);
  }
  print();
  print(["bold", ok ? t("attention.none") : t("attention.count", { count: attention.length })]);
  printProblems(attention, t, now, ({ home, adapter }) => place(home, adapter));
  for (const { home, adapter, text } of blindSpots) print(["yellow", text], ["dim", ` · ${place(home, adapter)}`]);
  if (dismissed.length > 0) print(["dim", t("attention.dismissed", { count: dismissed.length })]);
}
