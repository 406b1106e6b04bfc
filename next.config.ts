import type { NextConfig } from "next";

// The launcher sets this too. Here it also covers `next` run by hand.
process.env.NEXT_TELEMETRY_DISABLED = "1";

const config: NextConfig = {
  poweredByHeader: false,
  // Pages travel over loopback, where compression only adds delay.
  compress: false,
  images: { unoptimized: true },
  // `npm test` checks types. A build happens on the user's machine, and should be quick.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: process.cwd() },
};

export default config;
