// A bumpy planet and the inside of a ring, each strewn with crates and stairs, for bots to roam.
import { ORIGIN, planet, ring } from "./planets.ts";
import { createRandom } from "./random.ts";
import { advance, findHeading, length, type Vector } from "./referee-geometry.ts";
import type { RoamLevel } from "./roam.ts";
import { box, repeat, type Shape, stairs, toMesh, transform } from "./shapes.ts";

const PROPS = 30;
/** Metres over the smooth ground, which is clear of all that lies on it. */
const START_HEIGHT = 3;

interface Spot {
  readonly point: Vector;
  readonly up: Vector;
}

function strew(spots: readonly Spot[]): Shape {
  const random = createRandom("props");
  return repeat(spots.length, (i) => {
    const { point, up } = spots[i];
    const bearing = random(0, 2 * Math.PI);
    const [ahead, aside] = [findHeading(up, bearing), findHeading(up, bearing + Math.PI / 2)];
    const flight = stairs({ steps: 6, width: 2, landing: 1 });
    const prop = i % 3 === 0 ? flight : box([-0.7, -1, -0.7], [0.7, random(0.1, 1.6), 0.7]);
    return transform(prop, ([x, y, z]) => {
      const at = advance(advance(advance(point, ahead, x), up, y), aside, z);
      return [at.x, at.y, at.z];
    });
  });
}

function furnish(ground: Shape, spots: readonly Spot[], field: NonNullable<RoamLevel["round"]>["field"]): RoamLevel {
  const starts = spots.map(({ point, up }) => advance(point, up, START_HEIGHT));
  return { ...toMesh(ground, strew(spots)), spawn: starts[0], round: { field, starts } };
}

function createBumpyPlanet(): RoamLevel {
  const radius = 12;
  const random = createRandom("planet");
  const spots = Array.from({ length: PROPS }, (): Spot => {
    const way = { x: random(-1, 1), y: random(-1, 1), z: random(-1, 1) };
    return { point: advance(ORIGIN, way, radius / length(way)), up: advance(ORIGIN, way, 1 / length(way)) };
  });
  const ground = planet(
    radius,
    1,
    ([x, y, z]) => 0.8 * Math.sin(9 * x) * Math.cos(7 * y + 1) + 0.3 * Math.sin(23 * z + 11 * x),
  );
  return furnish(ground, spots, { position: ORIGIN, radius: 40 });
}

function createBumpyRing(): RoamLevel {
  const radius = 20;
  const random = createRandom("ring");
  const spots = Array.from({ length: PROPS }, (): Spot => {
    const radians = random(0, 2 * Math.PI);
    const up = { x: -Math.sin(radians), y: Math.cos(radians), z: 0 };
    return { point: advance({ x: 0, y: 0, z: random(-5, 5) }, up, -radius), up };
  });
  const ground = ring(
    radius,
    12,
    (radians, z) => 0.7 * Math.sin(13 * radians) * Math.cos(z) + 0.2 * Math.sin(41 * radians + 2 * z),
  );
  return furnish(ground, spots, { position: ORIGIN, radius: 30, axis: { x: 0, y: 0, z: 1 }, repels: true });
}

export const ROUND_LEVELS: Record<string, () => RoamLevel> = { planet: createBumpyPlanet, ring: createBumpyRing };
