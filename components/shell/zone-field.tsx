"use client";

import { type ComponentProps, type ReactNode, useState } from "react";

/** A time zone input. Its suggestions come from the browser, so the list of zones need not be sent with every page. */
export function TimeZoneField({
  zone,
  label,
  ...field
}: { zone: string; label: string } & ComponentProps<"input">): ReactNode {
  const [zones, setZones] = useState<string[]>([]);
  return (
    <>
      <input
        className="input w-52 grow"
        {...field}
        name="tz"
        list="zones"
        required
        autoComplete="off"
        aria-label={label}
        placeholder={zone}
        onFocus={() => setZones(["UTC", ...Intl.supportedValuesOf("timeZone")])}
      />
      <datalist id="zones">
        {zones.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
