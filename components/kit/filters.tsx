import type { ReactNode } from "react";
import type { Query, View } from "@/components/view";
import { withQuery } from "@/lib/base/links";
import { specifiesDay } from "@/lib/i18n/typed-time";
import { Panel, Table } from "./layout";
import { Link } from "./link";
import { FieldError, invalidFieldProps } from "./mistake";
import { EmptyState } from "./notice";
import { SelectOptions } from "./options";

/** Hidden inputs that make a GET form keep the current home, time zone and language. */
export function PreservedQueryParamInputs({ view }: { view: View }): ReactNode {
  const carried = [...new URLSearchParams(view.href("/").slice(1))];
  return carried.map(([name, value]) => <input key={name} type="hidden" name={name} value={value} />);
}

export interface FilterField {
  name: string;
  label: string;
  /** If given, the field is a drop-down menu of these values and labels, instead of a text input. */
  choices?: [value: string, label: string][];
  placeholder?: string;
}

export const timeRangeFilterFields = ({ t }: View): FilterField[] => [
  { name: "from", label: t("kit.from"), placeholder: t("kit.timeExample") },
  { name: "to", label: t("kit.to"), placeholder: t("kit.now") },
];

interface FilterControlProps {
  view: View;
  field: FilterField;
  value: string | undefined;
  /** Makes the control narrower, so that a form with many fields fits on one line. */
  isNarrow: boolean;
}

function FilterControl({ view, field, value, isNarrow }: FilterControlProps): ReactNode {
  const { name, choices, placeholder } = field;
  if (!choices)
    return (
      <input
        id={`filter-${name}`}
        className={`input w-full ${isNarrow ? "sm:w-38" : "sm:w-42"}`}
        name={name}
        defaultValue={value}
        placeholder={placeholder}
        {...invalidFieldProps(view, name)}
      />
    );
  const offered =
    value && !choices.some(([known]) => known === value) ? [...choices, [value, value] as [string, string]] : choices;
  return (
    <select
      id={`filter-${name}`}
      className={`input w-full ${isNarrow ? "sm:w-28" : "sm:w-40"}`}
      name={name}
      defaultValue={value ?? ""}
    >
      <option value="">{placeholder ?? view.t("kit.any")}</option>
      <SelectOptions values={offered.map(([choice]) => choice)} text={offered.map(([, label]) => label)} />
    </select>
  );
}

interface ListPageUrlProps {
  view: View;
  path: string;
  query: Query;
}

interface FilterFormProps extends ListPageUrlProps {
  fields: FilterField[];
  /**
   * The timestamp of the list's first row. It supplies the date when the user types only a time of day, such as
   * "14:03", and the list has no time range yet.
   */
  shownAt?: number;
  /** An extra field to show before the filter fields. `submit` replaces the label of the submit button. */
  children?: ReactNode;
  submit?: string;
}

/**
 * A list's filter form, with a summary of the active filters beneath it. It uses GET, so the filters are in the URL.
 */
export function FilterForm({ view, path, query, fields, shownAt, children, submit }: FilterFormProps): ReactNode {
  const { t, range = {} } = view;
  const shownDay = range.from ?? range.to ?? shownAt;
  // If a time was typed without a date, show it with the date that was assumed, so that resubmitting keeps that date.
  const dated = (["from", "to"] as const).map((name) => {
    const [text, at] = [query[name], range[name]];
    return [name, text && at !== undefined && (!specifiesDay(text) || text.endsWith("Z")) ? t.dateTime(at) : text];
  });
  const values: Query = { ...query, ...Object.fromEntries(dated) };
  const active = fields.flatMap(({ name, label, choices }) => {
    const value = values[name];
    return value ? [`${label}: ${choices?.find(([choice]) => choice === value)?.[1] ?? value}`] : [];
  });
  // On a phone, more than three fields are collapsed, since they would push the list off the screen.
  const isFolded = fields.length > 3 && !view.mistakes;
  return (
    <form action={path} aria-label={view.t("kit.filters")} className="flex flex-wrap items-start gap-2">
      <PreservedQueryParamInputs view={view} />
      {shownDay !== undefined && <input type="hidden" name="day" value={t.date(shownDay)} />}
      {children}
      {isFolded && (
        <label className="peer button basis-full has-focus-visible:outline-2 sm:hidden">
          <input type="checkbox" className="sr-only" />
          {t("kit.filters")}
        </label>
      )}
      <div className={`contents ${isFolded ? "max-sm:hidden max-sm:peer-has-checked:contents" : ""}`}>
        {fields.map((field) => (
          <div key={field.name} className="grid grid-cols-1 gap-1 max-sm:w-[calc(50%-0.25rem)]">
            <label htmlFor={`filter-${field.name}`} className="text-xs text-muted">
              {field.label}
            </label>
            <FilterControl view={view} field={field} value={values[field.name]} isNarrow={fields.length > 6} />
            <FieldError view={view} name={field.name} />
          </div>
        ))}
        <button type="submit" className="button self-end sm:mt-5 sm:self-auto">
          {submit ?? t("kit.apply")}
        </button>
      </div>
      {active.length > 0 && (
        <p className="w-full text-sm text-muted wrap-anywhere">
          {view.t("kit.showing", { filters: active.join(" · ") })}{" "}
          <Link view={view} to={path}>
            {view.t("kit.clear")}
          </Link>
        </p>
      )}
    </form>
  );
}

interface PagerProps extends ListPageUrlProps {
  /** The cursor of the next page, sent as the `before` parameter. Null on the last page. */
  next: string | number | null;
}

/** "Newest" and "Older" links for a list. The page's cursor is the query parameter `before`. */
export function Pager({ view, path, query, next }: PagerProps): ReactNode {
  if (next === null && !query.before) return null;
  return (
    <nav aria-label={view.t("kit.pages")} className="flex justify-center gap-2">
      {query.before && (
        <Link view={view} to={withQuery(path, { ...query, before: null })} className="button">
          {view.t("kit.newest")}
        </Link>
      )}
      {next !== null && (
        <Link view={view} to={withQuery(path, { ...query, before: next })} className="button">
          {view.t("kit.older")}
        </Link>
      )}
    </nav>
  );
}

interface PagedTableProps extends PagerProps {
  title?: ReactNode;
  label: string;
  columns: string[];
  /** What to say if there are no rows. */
  empty: string;
  children: ReactNode[];
}

export function PagedTable({ title, empty, children, ...props }: PagedTableProps): ReactNode {
  return (
    <>
      <Panel flush title={title}>
        {children.length === 0 ? (
          <EmptyState>{empty}</EmptyState>
        ) : (
          <Table stacked {...props}>
            {children}
          </Table>
        )}
      </Panel>
      <Pager {...props} />
    </>
  );
}
