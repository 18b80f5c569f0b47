import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { auditLevel } from "surefoot/audit";
import { loadLevel } from "surefoot/level";
import { describe, expect, onTestFinished, test } from "vitest";
import { setUpPlayground } from "../testing/browser.ts";
import { has } from "../testing/needs.ts";

describe.skipIf(!has("chromium"))("the playground", () => {
  const open = setUpPlayground();

  test("pins findings, and plays the one that it was told to", async () => {
    const folder = mkdtempSync(join(tmpdir(), "surefoot-findings-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [level, findings] = [join(folder, "deck.obj"), join(folder, "findings.json")];
    writeFileSync(level, "o <b>Deck</b>\nv -2 3 -2\nv -2 3 2\nv 2 3 2\nv 2 3 -2\nf 1 2 3 4\n");
    const audit = await auditLevel(await loadLevel(level));
    writeFileSync(findings, JSON.stringify({ version: 1, ...audit }));

    const page = await open(
      "?quality=low",
      { level, findings, watch: audit.findings[0].id },
      { viewport: { width: 800, height: 400 } },
    );
    await page.waitForFunction(() => window.playground?.level.name === "deck.obj");
    await page.getByText("Near <b>Deck</b>.").waitFor({ state: "attached" });
    expect(await page.evaluate(() => playground.stage.scene.getObjectByName("findings").children.length)).toBe(2);
    await page.getByRole("button", { name: "Play / pause" }).waitFor();
    await page.waitForFunction(() => playground.hero.state.position.y < 0);
  });
});
