import { access } from "./access";
import { actions } from "./actions";
import { autostart } from "./autostart";
import { collie } from "./collie";
import { common } from "./common";
import { findings } from "./findings";
import { incidents } from "./incidents";
import { integrity } from "./integrity";
import { overview } from "./overview";
import { pages } from "./pages";
import { report } from "./report";
import { schedules } from "./schedules";
import { search } from "./search";
import { timeline } from "./timeline";
import { verdicts } from "./verdicts";
import { watch } from "./watch";

export const areas = {
  common,
  access,
  verdicts,
  findings,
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
};

export const catalog = {
  ...common,
  ...access,
  ...verdicts,
  ...findings,
  ...pages,
  ...overview,
  ...actions,
  ...integrity,
  ...incidents,
  ...schedules,
  ...search,
  ...timeline,
  ...watch,
  ...autostart,
  ...report,
  ...collie,
};
