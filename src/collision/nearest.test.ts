import { addMesh, addMovingMesh, createWorld, moveMesh, overlapCapsule, stepWorld } from "surefoot";
import { Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";

const random = createRandom("nearest");
const vector = (size: number): Vector3 => new Vector3(random(-size, size), random(-size, size), random(-size, size));
const turn = (): Quaternion => new Quaternion(...vector(1).toArray(), random(-1, 1)).normalize();
const stretch = (): number => random(0.2, 3) * Math.sign(random(-1, 1));

/** Every tenth has no area. */
function createTriangles(count: number): Vector3[][] {
  return Array.from({ length: count }, (_, i) => {
    const centre = vector(6);
    const [a, b, c] = [0, 1, 2].map(() => vector(1).add(centre));
    return [a, b, i % 10 === 0 ? b : c];
  });
}

const flatten = (corners: Vector3[]): number[] => corners.flatMap((corner) => corner.toArray());

test.each(["still", "moving"])("a wide capsule finds the deepest triangle of a stretched, turned, %s mesh", (kind) => {
  let met = 0;
  for (let round = 0; round < 12; round++) {
    const triangles = createTriangles(60);
    const [position, rotation, scale] = [vector(5), turn(), new Vector3(stretch(), stretch(), stretch())];
    const options = { positions: flatten(triangles.flat()), scale };
    const world = createWorld();
    if (kind === "still") addMesh(world, { ...options, position, rotation });
    else moveMesh(world, addMovingMesh(world, options), { position, rotation });
    stepWorld(world);
    // With a world for each triangle, none can be passed over.
    const singles = triangles.map((corners) => {
      const single = createWorld();
      const placed = corners.map((it) => it.clone().multiply(scale).applyQuaternion(rotation).add(position));
      addMesh(single, { positions: flatten(placed) });
      return single;
    });
    for (let query = 0; query < 20; query++) {
      const [feet, radius] = [vector(12), random(0.3, 9)];
      const size = { radius, height: 2 * radius + random(0, 5), ...(query % 2 === 0 && { up: vector(1) }) };
      const deepest = Math.max(...singles.map((single) => overlapCapsule(single, feet, size)?.depth ?? 0));
      expect(overlapCapsule(world, feet, size)?.depth ?? 0).toBeCloseTo(deepest, 3);
      if (deepest > 0) met++;
    }
  }
  expect(met).toBeGreaterThan(60);
});
