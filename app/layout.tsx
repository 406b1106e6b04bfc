import type { ReactNode } from "react";
import { ClientNavigation } from "@/components/shell/client-navigation";
import { links } from "@/lib/base/links";
import { currentRequest } from "./define-page";
import "./globals.css";

export const dynamic = "force-dynamic";

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { t, theme } = await currentRequest();
  return (
    <html lang={t.locale} data-theme={theme}>
      <head>
        <link rel="icon" href={links.icon} />
      </head>
      <body>
        <ClientNavigation>{children}</ClientNavigation>
      </body>
    </html>
  );
}
