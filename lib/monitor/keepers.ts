// Holds an `AutoIncidentRecorder` for each service, and finds the automatic incident that a notice should link to.
import { setTimeout } from "node:timers/promises";
import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import {
  type AutoSavedFaultIdentity,
  faultIdentityForProblem,
  findIncidentForFault,
} from "@/lib/diagnosis/kept-faults";
import { explainError } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { readIncidentsByFault } from "@/lib/store/kept-incidents";
import type { HomeState } from "./home";
import { AutoIncidentRecorder } from "./keeper";
import { findServiceForAnnouncement } from "./notices/announcement-text";
import type { TopicAnnouncement } from "./policy/state";

/** How long a notice waits for its incident to be captured. After that it is sent without the link. */
const MAX_WAIT_FOR_INCIDENT_CAPTURE_MS = 5 * SECOND;

interface AutoIncidentRecorders {
  /** Passes a home's state to the `AutoIncidentRecorder` of each of its services. It never throws. */
  look(state: HomeState, now: number): void;
  findIncident(news: TopicAnnouncement, state: HomeState): Promise<string | null>;
  idle(): Promise<unknown>;
}

export function createAutoIncidentRecorders(t: Translator, report: (trouble: string) => void): AutoIncidentRecorders {
  const keepers = new Map<string, AutoIncidentRecorder>();
  return {
    look({ home, services }, now) {
      const onFailure = (error: unknown): void =>
        report(t("watch.incidentFailed", { home: home.name, cause: explainError(error, t) }));
      for (const service of home.invented ? [] : services) {
        const { adapter } = service;
        const keeper = keepers.get(`${home.path} ${adapter}`) ?? new AutoIncidentRecorder(onFailure);
        keepers.set(`${home.path} ${adapter}`, keeper);
        try {
          keeper.look({ home, adapter, now, t }, service);
        } catch (error) {
          onFailure(error);
        }
      }
    },
    async findIncident(news, state) {
      const { home, adapter, found } = findServiceForAnnouncement(news, state);
      const c = found?.present.cases[0];
      if (!c) return null;
      const problems = news.open.map(({ id }) => state.items.find((item) => item.id === id)?.problem);
      const faults: AutoSavedFaultIdentity[] = problems
        .filter(isPresent)
        .map((problem) => faultIdentityForProblem(problem, c.services));
      if (news.death) faults.push({ name: news.death.name, isEnd: true, since: news.death.at });
      const captures = faults.map(({ name }) => keepers.get(`${home.path} ${adapter}`)?.pending.get(name));
      await Promise.race([Promise.all(captures), setTimeout(MAX_WAIT_FOR_INCIDENT_CAPTURE_MS, null, { ref: false })]);
      const kept = readIncidentsByFault(home);
      return faults.map((fault) => findIncidentForFault(kept, fault, c)).find(isPresent)?.incidentId ?? null;
    },
    idle: () => Promise.all([...keepers.values()].flatMap(({ pending }) => [...pending.values()])),
  };
}
