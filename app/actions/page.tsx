import { definePage } from "../define-page";
import { ActionListPage } from "./list";

export default definePage("/actions", ActionListPage);
