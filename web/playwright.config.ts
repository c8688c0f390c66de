import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: process.env.RESULTS,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1000, height: 760 },
    launchOptions: {
      executablePath: execSync("command -v chromium").toString().trim(),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    },
  },
});
