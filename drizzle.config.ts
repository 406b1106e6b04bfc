import { defineConfig } from "drizzle-kit";

export default defineConfig({ dialect: "sqlite", schema: "lib/store/tables", out: "drizzle" });
