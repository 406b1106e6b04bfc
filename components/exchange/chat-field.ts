import type { View } from "@/components/view";
import type { FilterChoices } from "@/lib/queries/chat-names";
import type { FilterField } from "../kit/filters";

/** Builds the drop-down field of a filter form that narrows a list to one chat. */
export const chatFilterField = ({ t }: View, { offered, omitted }: FilterChoices): FilterField => ({
  name: "conversation",
  label: t("column.conversation"),
  choices: omitted > 0 ? [...offered, ["", t("chat.omitted", { count: omitted })]] : offered,
});

/** The filter menu that narrows a list to one person's requests. It is omitted if the evidence names no people. */
export const personFilterFields = (view: View, people: FilterChoices): FilterField[] =>
  people.offered.length > 0 ? [{ ...chatFilterField(view, people), name: "person", label: view.t("who.askedBy") }] : [];
