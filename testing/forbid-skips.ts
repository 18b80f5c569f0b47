import type { Reporter, TestModule } from "vitest/node";

/** A vitest reporter that fails the run if a test was skipped, so that a green CI run means that everything ran. */
export const forbidSkips: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const { children, relativeModuleId } of modules) {
      for (const test of children.allTests("skipped")) {
        console.error(`Skipped, which CI does not allow: ${relativeModuleId} > ${test.fullName}`);
        process.exitCode = 1;
      }
    }
  },
};
