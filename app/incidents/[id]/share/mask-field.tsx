"use client";

import { type ReactNode, useEffect, useState } from "react";

const MATCH_COUNT_DEBOUNCE_MS = 200;

interface Props {
  /** The URL of the endpoint that counts how often the typed text occurs in the incident. */
  counter: string;
  limits: { shortest: number; longest: number };
  labels: Record<"text" | "mask" | "about", string>;
}

/** A field for text to redact. Its button is enabled once the server has counted the places where the text occurs. */
export function TextToMaskField({ counter, limits, labels }: Props): ReactNode {
  const [text, setText] = useState("");
  const [count, setCount] = useState({ of: "", places: 0, text: "" });
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  useEffect(() => {
    if (text.trim().length < limits.shortest) return;
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      const request = { method: "POST", body: new URLSearchParams({ text }), signal: stale.signal };
      const answer = await fetch(counter, request)
        .then((response) => response.json())
        .catch(() => null);
      if (answer) setCount({ of: text, places: answer.places ?? 0, text: answer.text ?? answer.error.message });
    }, MATCH_COUNT_DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [text, counter, limits.shortest]);
  const isCounted = count.of === text;
  return (
    <>
      <input
        name="text"
        value={text}
        disabled={!ready}
        onChange={(event) => setText(event.target.value)}
        maxLength={limits.longest}
        aria-label={labels.text}
        placeholder={labels.text}
        className="input w-0 grow"
      />
      <button type="submit" disabled={!isCounted || count.places === 0} className="button disabled:opacity-50">
        {labels.mask}
      </button>
      <p className="w-full text-xs text-muted">
        <strong role="status" className="font-medium text-warn">
          {isCounted && count.text}
        </strong>{" "}
        {labels.about}
      </p>
    </>
  );
}
