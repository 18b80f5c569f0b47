import { auditLevel, formatReport } from "surefoot/audit";
import { verifyCapture } from "surefoot/replay";
import { expect, test } from "vitest";
import { ORIGIN, planet, TILT } from "../../testing/planets.ts";
import { box, flip, floor, toMesh, transform } from "../../testing/shapes.ts";
import { rotateVec3 } from "../base/pose.ts";
import { distance, vec3 } from "../base/vector.ts";
import { addLevel, createWorld } from "../index.ts";

const Z_UP = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };
const ROOM = flip(box([-4, 0, -3], [4, 4, 3]));

/** A terrace over a pit, with a trigger out of reach and one that takes a jump. */
async function auditTerrace(rotation, ...shapes) {
  const at = (x, y, z) => rotateVec3(vec3(), vec3(x, y, z), rotation);
  const turn = (shape) => transform(shape, (point) => Object.values(at(...point)));
  const level = {
    ...toMesh(...shapes.map(turn)),
    triggers: [2.6, 9].map((y) => ({ name: `at ${y}`, position: at(-3, y, 0), radius: 0.2 })),
    spawns: [{ position: at(-2, 0, 0) }],
  };
  const worldUp = at(0, 1, 0);
  return { level, worldUp, audit: await auditLevel(level, { threads: 1, worldUp }) };
}

test.each(Object.entries({ "z-up": Z_UP, tilted: TILT }))(
  "a %s level has the faults that it has upright",
  async (_, rotation) => {
    const shapes = [flip(box([-4, -3, -3], [4, 4, 3])), box([-4, -3, -3], [0, 0, 3])];
    const { audit: upright } = await auditTerrace({ x: 0, y: 0, z: 0, w: 1 }, ...shapes);
    const { audit } = await auditTerrace(rotation, ...shapes);
    const describe = ({ findings }) => findings.map(({ kind, severity, node }) => [kind, severity, node]);
    expect(describe(audit)).toEqual(describe(upright));
    expect(
      describe(audit)
        .map(([kind]) => kind)
        .sort(),
    ).toEqual(["trap", "unreachable"]);
    for (const [i, { position }] of audit.findings.entries()) {
      expect(distance(rotateVec3(vec3(), position, rotation, -1), upright.findings[i].position)).toBeLessThan(1);
    }
    expect(formatReport(audit)).toContain("Storey at -3 m");
  },
  60_000,
);

test("a leak's capture plays in the game's own world", async () => {
  const { audit, level, worldUp } = await auditTerrace(Z_UP, floor({ x: [-4, 4], z: [-3, 3] }));
  const [{ kind, position, capture }] = audit.findings;
  expect([kind, Math.abs(position.z) < 0.5]).toEqual(["leak", true]);
  const world = createWorld({ up: worldUp });
  addLevel(world, level);
  expect(await verifyCapture(capture, { level: world })).toMatchObject({ verified: true });
}, 60_000);

test("a planet is refused plainly, and so is a wall to walk on", async () => {
  const wall = { min: vec3(2, 0, -3), max: vec3(4, 4, 3), down: vec3(1, 0, 0) };
  for (const level of [
    { ...toMesh(planet(8)), gravityFields: [{ position: ORIGIN, radius: 20 }] },
    { ...toMesh(ROOM), gravityFields: [wall] },
  ]) {
    await expect(auditLevel(level, { threads: 1 })).rejects.toThrow(/cannot be checked.*near \(.*gravity field/);
  }
});

test("low gravity is explored, and a planet that nobody can get to brings no advice on units", async () => {
  const far = transform(planet(8, 4), ([x, y, z]) => [x, y + 2000, z]);
  const gravityFields = [
    { min: vec3(-5, -1, -5), max: vec3(5, 5, 5), strength: 8 },
    { position: vec3(0, 2000, 0), radius: 20 },
  ];
  const triggers = [{ position: vec3(0, 3.8, 0), radius: 0.1 }];
  const level = { ...toMesh(ROOM, far), gravityFields, triggers, spawns: [{ position: ORIGIN }] };
  const { findings } = await auditLevel(level, { threads: 1 });
  expect(findings.filter(({ severity }) => severity !== "note")).toEqual([]);
}, 60_000);
