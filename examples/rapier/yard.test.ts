import { findCollider } from "surefoot/rapier";
import { expect, test } from "vitest";
import { play } from "../../testing/moving.ts";
import { createYard } from "./yard.ts";

test("the hero pushes a crate, then jumps up and stands on it", async () => {
  const { world, link, hero } = await createYard();
  hero.input.move.z = -0.5;
  play(world, 3);
  hero.input.move.z = 0;
  play(world, 1);
  hero.input.jump = true;
  play(world, 0.2);
  hero.input.move.z = -0.5;
  play(world, 0.4);
  hero.input.move.z = 0;
  play(world, 1);
  expect(hero.state.position.y).toBeCloseTo(1, 1);
  expect(findCollider(link, world.meshes.get(hero.state.groundMesh))?.translation().z).toBeLessThan(-2);
});
