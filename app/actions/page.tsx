import { definePage } from "../define-page";
import { Actions } from "./list";

export default definePage("/actions", Actions);
