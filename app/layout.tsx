import type { ReactNode } from "react";
import { currentVisit } from "./define-page";
import "./globals.css";

export const dynamic = "force-dynamic";

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { t, theme } = await currentVisit();
  return (
    <html lang={t.locale} data-theme={theme}>
      <head>
        <link rel="icon" href="/icon.svg" />
      </head>
      <body>{children}</body>
    </html>
  );
}
