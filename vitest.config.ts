import { defineConfig } from "vitest/config";
import { forbidSkips } from "./testing/forbid-skips.ts";
import { isCi } from "./testing/needs.ts";

export default defineConfig({
  // Lets tests and examples import "surefoot" by name and get the source, with no build between.
  ssr: { resolve: { conditions: ["surefoot-source"] } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests with real sockets and browsers run on the wall clock, which a stalled CI machine can outrun.
    ...(isCi() && { reporters: ["default", forbidSkips], retry: 2 }),
  },
});
