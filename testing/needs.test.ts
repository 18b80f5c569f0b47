import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { has, programPath, rootPath } from "./needs.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("a program is found where its variable says", () => {
  vi.stubEnv("CHROMIUM_PATH", process.execPath);
  expect(has("chromium")).toBe(true);
  expect(programPath("chromium")).toBe(process.execPath);
});

test("an absent program gives one notice, or an error in CI", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.stubEnv("REDIS_SERVER_PATH", rootPath("no-such-program"));
  vi.stubEnv("CI", "");
  expect([has("redis"), has("redis")]).toEqual([false, false]);
  expect(write.mock.calls).toEqual([[expect.stringContaining("redis-server was not found")]]);

  vi.stubEnv("CI", "true");
  expect(() => has("redis")).toThrow("CI may not skip");
});

test.each([
  ["true", 1],
  ["", 0],
])("with CI=%j, a run with a skipped test exits with %i", (CI, status) => {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-skip-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.test.js"), 'test("runs", () => {}); describe.skip("a", () => test("b", () => {}));');
  // Only the reporters are borrowed. With the whole config, the run would find this test and start another.
  writeFileSync(
    join(folder, "vitest.config.mjs"),
    `import config from ${JSON.stringify(rootPath("vitest.config.ts"))};
    export default { test: { reporters: config.test.reporters ?? ["default"] } };`,
  );

  const vitest = [rootPath("node_modules/vitest/vitest.mjs"), "run", "--globals", "--root", folder];
  const run = spawnSync(process.execPath, vitest, { env: { ...process.env, CI }, encoding: "utf8", timeout: 60_000 });
  expect(run.stderr.includes("CI does not allow")).toBe(status === 1);
  expect(run.status).toBe(status);
});
