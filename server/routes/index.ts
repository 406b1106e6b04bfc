import * as assumptions from "../assumptions";
import type { Endpoints } from "../context";
import * as preferences from "../preferences";
import * as actions from "./actions";
import * as artifacts from "./artifacts";
import * as audit from "./audit";
import * as collie from "./collie";
import * as conversations from "./conversations";
import * as diagnosis from "./diagnosis";
import * as events from "./events";
import * as incidents from "./incidents";
import * as integrity from "./integrity";
import * as live from "./live";
import * as memory from "./memory";
import * as metrics from "./metrics";
import * as problems from "./problems";
import * as receipts from "./receipts";
import * as records from "./records";
import * as report from "./report";
import * as schedules from "./schedules";
import * as search from "./search";
import * as service from "./service";
import * as share from "./share";
import * as shareLinks from "./share-links";
import * as status from "./status";
import * as tasks from "./tasks";
import * as timeline from "./timeline";

export const pages = {
  ...diagnosis.pages,
  ...problems.pages,
  ...service.pages,
  ...tasks.pages,
  ...memory.pages,
  ...records.pages,
  ...conversations.pages,
  ...events.pages,
  ...receipts.pages,
  ...artifacts.pages,
  ...actions.pages,
  ...audit.pages,
  ...integrity.pages,
  ...timeline.pages,
  ...schedules.pages,
  ...report.pages,
  ...search.pages,
  ...incidents.pages,
  ...collie.pages,
};

export const endpoints: Endpoints = {
  ...preferences.endpoints,
  ...tasks.endpoints,
  ...assumptions.endpoints,
  ...diagnosis.endpoints,
  ...status.endpoints,
  ...problems.endpoints,
  ...actions.endpoints,
  ...audit.endpoints,
  ...integrity.endpoints,
  ...artifacts.endpoints,
  ...conversations.endpoints,
  ...search.endpoints,
  ...incidents.endpoints,
  ...share.endpoints,
  ...shareLinks.endpoints,
  ...live.endpoints,
  ...metrics.endpoints,
  ...collie.endpoints,
};

export type Route = keyof typeof pages;
export type PageData<R extends Route> = Awaited<ReturnType<(typeof pages)[R]>>;
