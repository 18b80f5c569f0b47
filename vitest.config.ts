import { defineConfig } from "vitest/config";

export default defineConfig({
  // Lets tests and examples import "surefoot" by name and get the source, with no build between.
  ssr: { resolve: { conditions: ["surefoot-source"] } },
  test: { testTimeout: 120_000, hookTimeout: 120_000 },
});
