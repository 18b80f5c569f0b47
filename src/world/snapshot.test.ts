import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { crouch } from "../features/index.ts";
import { addMesh, createWorld, restoreWorld, stepWorld } from "../index.ts";

const sample = readFileSync(new URL("samples/characters-1.snapshot", import.meta.url));

test("a snapshot of format 1 opens whole, and its characters go on", () => {
  const world = createWorld({ features: [crouch] });
  addMesh(world, { positions: [-50, 0, -50, 50, 0, -50, 0, 0, 50] });
  restoreWorld(world, sample);
  const [jumper, croucher] = world.characters;

  expect(world.tick).toBe(10);
  expect(jumper).toMatchObject({
    input: { jump: true, move: { x: 1 } },
    settings: { acceleration: Infinity },
    state: { support: "air", position: { x: expect.closeTo(5 / 6), y: expect.closeTo(0.89) } },
  });
  expect(croucher).toMatchObject({ settings: { crouchHeight: 1 }, state: { mode: "crouch", height: 1 } });
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect(jumper.state.support).toBe("ground");
});

test("a snapshot of a newer format is refused, with the remedy", () => {
  const newer = Buffer.from(sample.toString().replace("snapshot 1", "snapshot 2"));
  expect(() => restoreWorld(createWorld(), newer)).toThrow(/format 2.*Upgrade/);
});
