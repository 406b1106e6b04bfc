import type { ComponentProps, ReactNode } from "react";
import type { View } from "@/components/view";

/**
 * Returns extra `<input>` props for the field `name` if the server rejected its value, and otherwise none. The props
 * restore the text that the user typed, and link the field to its error message.
 */
export function invalidFieldProps({ mistakes }: View, name: string): ComponentProps<"input"> {
  const mistake = mistakes?.[name];
  return mistake ? { defaultValue: mistake.typed, "aria-invalid": true, "aria-describedby": `mistake-${name}` } : {};
}

export function FieldError({ view: { t, mistakes }, name }: { view: View; name: string }): ReactNode {
  const mistake = mistakes?.[name];
  return (
    mistake && (
      <p id={`mistake-${name}`} role="alert" className="max-w-80 basis-full text-xs text-bad wrap-anywhere">
        {t.sentences(mistake.message, t("kit.ignored"))}
      </p>
    )
  );
}
