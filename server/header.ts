import type { HeaderData } from "@/components/shell/header";
import { withQuery } from "@/lib/base/links";
import { lastActivityTimeInCopiedHome } from "@/lib/diagnosis/records";
import type { HomeState, ServiceState } from "@/lib/monitor/home";
import { type ServiceSnapshot, takeServiceSnapshot } from "@/lib/monitor/reading";
import { readMutes } from "@/lib/store/mutes";
import type { RequestContext } from "./context";
import type { ParsedRequest } from "./request";

/**
 * Caches the diagnosis made when the user has stated whether Hermit is running, or what time it is. An entry lasts
 * until the monitor replaces its state for that service.
 */
const diagnosisUnderAssumptionsCache = new WeakMap<ServiceState, { assumptions: string; reading: ServiceSnapshot }>();

/**
 * Returns the diagnosis for the page header, reusing the monitor's if possible. A new diagnosis is made if the service
 * is not monitored, or if the user has stated whether Hermit is running or what time it is.
 */
function diagnosisForRequest(context: RequestContext, state: ServiceState | undefined): ServiceSnapshot {
  if (!state) return takeServiceSnapshot(context);
  if (!context.stated && !context.isNowFixed) return state;
  const assumptions = `${context.stated} ${context.isNowFixed && context.now}`;
  const kept = diagnosisUnderAssumptionsCache.get(state);
  const reading = kept?.assumptions === assumptions ? kept.reading : takeServiceSnapshot(context);
  diagnosisUnderAssumptionsCache.set(state, { assumptions, reading });
  return reading;
}

function buildHeaderServiceStatus(
  context: RequestContext,
  { chosen }: ParsedRequest,
  showsHermit: boolean,
): Pick<HeaderData, "services" | "openProblems" | "troubledHomes" | "assumptions"> {
  const homes = context.settings.monitor.read();
  const states = homes.flatMap(({ services }) => services);
  const isHere = ({ home }: Pick<HomeState, "home">): boolean => home.path === context.home.path;
  const own = states.find((state) => isHere(state) && state.adapter === context.adapter);
  const reading = diagnosisForRequest(context, own);
  const evidence = reading.found?.evidence;
  const listed = ({ home, adapter }: Pick<ServiceState, "home" | "adapter">, { label }: ServiceSnapshot) => ({
    home: home.name,
    path: home.path,
    adapter,
    verdict: label,
    href: withQuery("/", { home: home.name, adapter, ...chosen }),
    current: false,
  });
  const shown = { ...listed(context, reading), href: context.view.href("/"), current: true };
  const services = states.map((state) => (state === own ? shown : listed(state, state)));
  return {
    services: own ? services : [...services, shown],
    openProblems: reading.openInHome,
    assumptions: showsHermit
      ? {
          stated: context.stated ?? null,
          isNowFixed: context.isNowFixed,
          isUnseen: (own ?? reading).found?.diagnosis.verdict.code === "cannot-verify",
          copyEndsAt: evidence ? lastActivityTimeInCopiedHome(evidence) : null,
        }
      : null,
    troubledHomes: homes
      .filter((state) => !isHere(state) && state.items.some(({ dismissed }) => !dismissed))
      .map(({ home }) => home.name),
  };
}

export function buildHeader(context: RequestContext, request: ParsedRequest, jsonPath: string): HeaderData {
  const { settings } = context;
  // Collie's data and incidents may be real even in demo mode, so their pages are not labelled as the demo.
  const showsHermit = !/^\/(?:collie|incidents)\b/.test(request.path);
  return {
    demo: settings.demo && showsHermit,
    hasCollie: settings.collie !== null,
    ...(settings.onlyCollie && !showsHermit
      ? { services: [], openProblems: 0, troubledHomes: [], assumptions: null }
      : buildHeaderServiceStatus(context, request, showsHermit)),
    mute: readMutes([context.home], Date.now())[0] ?? null,
    path: request.path,
    here: withQuery(request.path, request.query),
    jsonHref: withQuery(jsonPath, request.query),
    theme: request.theme,
  };
}
