import { auditLevel } from "surefoot/audit";
import { expect, test } from "vitest";
import { FAULTS, plantFault } from "../../../testing/faulty-levels.ts";
import { box, flip, floor, toMesh } from "../../../testing/shapes.ts";
import { distance } from "../../base/vector.ts";

/** Far off and out of reach. It makes any level a large one. */
const BACKDROP = toMesh(floor({ x: [200, 320], z: [0, 120] }));

test.each(Object.keys(FAULTS))("%s is found in a large level too", async (name) => {
  const { level, kind, position } = plantFault(name, 1, false);
  const { findings } = await auditLevel({ ...level, meshes: [BACKDROP] }, { threads: 1 });
  const faults = findings.filter(({ severity }) => severity !== "note");
  expect(faults.map((it) => it.kind)).toEqual([kind]);
  expect(distance(faults[0].position, position)).toBeLessThan(2);
});

test("a large hall costs few steps, and its narrow stairs are climbed", async () => {
  const stairs = Array.from({ length: 20 }, (_, i) => box([10 + 0.3 * i, 0, 3.1], [20, 0.15 * (i + 1), 4]));
  const level = {
    ...toMesh(flip(box([-55, 0, -55], [55, 8, 55])), ...stairs),
    spawns: [{ position: { x: -50, y: 0, z: 40 } }],
    triggers: [{ position: { x: 19, y: 4, z: 3.5 }, radius: 0.3 }],
  };
  const { passed, coverage } = await auditLevel(level, { threads: 1, budget: 200_000 });
  expect([passed, coverage.share]).toEqual([true, expect.closeTo(1)]);
});
