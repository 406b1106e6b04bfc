import { access } from "./access";
import { actions } from "./actions";
import { audience } from "./audience";
import { audit } from "./audit";
import { autostart } from "./autostart";
import { changes } from "./changes";
import { chats } from "./chats";
import { collie } from "./collie";
import { common } from "./common";
import { given } from "./given";
import { history } from "./history";
import { incidents } from "./incidents";
import { integrity } from "./integrity";
import { notices } from "./notices";
import { outcomes } from "./outcomes";
import { overview } from "./overview";
import { pages } from "./pages";
import { probe } from "./probe";
import { report } from "./report";
import { requestProblems } from "./request-problems";
import { schedules } from "./schedules";
import { search } from "./search";
import { serviceProblems } from "./service-problems";
import { steps } from "./steps";
import { timeline } from "./timeline";
import { verdicts } from "./verdicts";
import { watch } from "./watch";

export const areas = {
  common,
  access,
  audience,
  audit,
  verdicts,
  outcomes,
  serviceProblems,
  requestProblems,
  steps,
  changes,
  history,
  probe,
  pages,
  overview,
  actions,
  integrity,
  incidents,
  schedules,
  search,
  timeline,
  watch,
  autostart,
  report,
  collie,
  chats,
  given,
};

export const catalog = {
  ...common,
  ...access,
  ...audience,
  ...audit,
  ...verdicts,
  ...outcomes,
  ...serviceProblems,
  ...requestProblems,
  ...steps,
  ...changes,
  ...history,
  ...probe,
  ...pages,
  ...overview,
  ...actions,
  ...integrity,
  ...incidents,
  ...schedules,
  ...search,
  ...timeline,
  ...watch,
  ...notices,
  ...autostart,
  ...report,
  ...collie,
  ...chats,
  ...given,
};
