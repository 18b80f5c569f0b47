import { addLevel, createWorld } from "surefoot";
import { auditLevel } from "surefoot/audit";
import { createReplay, loadCapture, stepReplay } from "surefoot/replay";
import { expect, test } from "vitest";
import { FAULTS, plantFault } from "../../testing/faulty-levels.ts";
import { distance } from "../base/vector.ts";

/** An even seed is square to the axes, and an odd one turned. */
const SEEDS = Array.from({ length: Number(process.env.SUREFOOT_FAULT_SEEDS ?? 2) }, (_, seed) => seed);

const REASONS = {
  "a hole": "hole",
  "a hole that barely fits": "hole",
  "a gap in a wall": "gap",
  "a low wall": "gap",
  "a window": "gap",
  "a pit": "height",
  "a shut-in spawn": expect.stringMatching(/wall|tight/),
  "a shut-in trigger": expect.stringMatching(/wall|tight/),
  "a trigger on a pillar": "height",
};

function replay(level, capture) {
  const world = createWorld();
  addLevel(world, level);
  const played = createReplay(loadCapture(capture), { level: world });
  const path = [];
  const events = [];
  while (stepReplay(played)) {
    path.push({ ...played.world.characters[0].state.position });
    events.push(...played.world.events.map(({ type }) => type));
  }
  expect([played.mismatch, played.unverifiable]).toEqual([null, null]);
  return { path, events };
}

test.each(Object.keys(FAULTS))("%s is found and replayed, and nothing is found once it is mended", async (name) => {
  for (const seed of SEEDS) {
    const { level, kind, position, measures } = plantFault(name, seed, false);
    const { findings, passed, coverage } = await auditLevel(level, { threads: 1 });
    const faults = findings.filter(({ severity }) => severity !== "note");
    expect(
      faults.map((it) => it.kind),
      `seed ${seed}`,
    ).toEqual([kind]);
    const [found] = faults;
    expect(distance(found.position, position)).toBeLessThan(2);
    expect(passed).toBe(kind === "nearMiss" || kind === "buriedSpawn");
    expect(coverage.complete).toBe(true);
    expect(found.reason, found.cause).toEqual(REASONS[name]);
    expect(found.size.value).toBeGreaterThan(0);
    if (measures) expect(found.measurement).toMatchObject({ of: measures[0], size: expect.closeTo(measures[1], 1.6) });

    if (["leak", "trap", "nearMiss"].includes(kind)) {
      const { path, events } = replay(level, found.capture);
      const nearest = Math.min(...(kind === "trap" ? path.slice(-1) : path).map((it) => distance(it, found.position)));
      expect(nearest).toBeLessThan(2.5);
      expect(events.includes("fellOut")).toBe(kind === "leak");
    }
    const mended = await auditLevel(plantFault(name, seed, true).level, { threads: 1 });
    expect(mended.findings, `seed ${seed}`).toEqual([]);
  }
});
