import type { NextConfig } from "next";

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
