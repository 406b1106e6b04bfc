import { ActionListPage } from "../actions/list";
import { definePage } from "../define-page";

export default definePage("/receipts", ActionListPage);
