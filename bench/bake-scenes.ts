// Levels to bake, from open ground to rooms over one another.
import { createRandom } from "../testing/random.ts";
import { box, cylinder, floor, place, repeat, stairs, type TriangleMesh, terrain, toMesh } from "../testing/shapes.ts";

/** A square of 100 m, with a pillar in the middle of each of its hundred plots. */
export function makePlaza(): TriangleMesh {
  return toMesh(
    floor({ x: [0, 100], z: [0, 100], cell: 5 }),
    repeat(100, (i) => {
      const [x, z] = [10 * (i % 10), 10 * Math.floor(i / 10)];
      return box([x + 4, 0, z + 4], [x + 6, 1.9, z + 6]);
    }),
  );
}

/** The same square, with only a fountain. */
function makeSquare(): TriangleMesh {
  return toMesh(floor({ x: [-50, 50], z: [-50, 50] }), cylinder({ radius: 3, height: 0.8 }));
}

/** Houses of all sizes, turned every way, each with a crate and a flight of steps beside it. Plots are 30 m wide. */
function makeTown(plots: number): TriangleMesh {
  const random = createRandom("town");
  return toMesh(
    floor({ x: [0, 30 * plots], z: [0, 30 * plots], cell: 50 }),
    repeat(plots * plots, (i) => {
      const [width, height, depth] = [random(3, 7), random(3, 9), random(3, 7)];
      const house = [
        ...box([-width, 0, -depth], [width, height, depth]),
        ...box([width + 1, 0, 0], [width + 2.5, 0.9, 1.5]),
        ...place(stairs({ steps: 5, width: 2, landing: 2 }), { at: [0, 0, depth + 1] }),
      ];
      return place(house, {
        at: [15 + 30 * (i % plots), 0, 15 + 30 * Math.floor(i / plots)],
        yawDegrees: random(0, 90),
      });
    }),
  );
}

function makeHills(): TriangleMesh {
  const heightAt = (x: number, z: number): number => 4 * Math.sin(x / 7) * Math.cos(z / 9) + Math.sin((x + z) / 3);
  return toMesh(terrain(heightAt, { x: [0, 100], z: [0, 100], cell: 1 }));
}

export const BAKE_SCENES: Record<string, () => TriangleMesh> = {
  square: makeSquare,
  plaza: makePlaza,
  town: () => makeTown(10),
  "1 km town": () => makeTown(33),
  hills: makeHills,
};
