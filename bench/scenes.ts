import type { Vec3 } from "surefoot";
import { createRandom, type Random } from "../testing/random.ts";
import { cornersOf, createReferee, penetration, type Referee, surfaceAbove } from "../testing/referee.ts";
import { faceNormal, length } from "../testing/referee-geometry.ts";
import { box, floor, place, ramp, repeat, type Shape, type TriangleMesh, toMesh } from "../testing/shapes.ts";
import { BODY } from "./drivers/driver.ts";

export interface Scene {
  name: string;
  mesh: TriangleMesh;
  /** Clear places to stand. */
  starts: Vec3[];
  /** A walker below this height has left the level. */
  bottom: number;
}

interface Recipe {
  create(levelFile: string): TriangleMesh | Promise<TriangleMesh>;
  /** Keeps walkers off roofs and out of solids. A face above that looks up is the lid of a solid. */
  isInPlay(feet: Vec3, normalYAbove: number): boolean;
}

const RECIPES: Record<string, Recipe> = {
  town: { create: createTown, isInPlay: (feet, normalYAbove) => feet.y < 2 && normalYAbove <= 0 },
  terrain: { create: () => createTerrain(), isInPlay: () => true },
  level: { create: readLevel, isInPlay: (_, normalYAbove) => normalYAbove < 0 },
};

export const SCENES = Object.keys(RECIPES);

const TERRAIN_CELLS = 500;
const TERRAIN_CELL_WIDTH = 0.5;
const RIM_WIDTH = 5;
const MIN_START_NORMAL_Y = 0.9;
const START_LIFT = 0.1;
const MIN_STARTS = 100;
const TRIES_PER_START = 200;

export async function createScene(name: string, walkers: number, levelFile: string): Promise<Scene> {
  const mesh = await RECIPES[name].create(levelFile);
  const referee = createReferee(mesh);
  return { name, mesh, starts: findStarts(referee, name, Math.max(MIN_STARTS, walkers)), bottom: referee.min.y - 1 };
}

/** A walled square of 100 m, holding a hundred plots that face every way. */
function createTown(): TriangleMesh {
  const random = createRandom("town");
  const ground = floor({ x: [-50, 50], z: [-50, 50], cell: 2.5 });
  const walls = repeat(4, (side) => place(box([-51, 0, 50], [51, 8, 51], 8), { yawDegrees: 90 * side }));
  const plots = repeat(100, (plot) => {
    const at = [10 * Math.floor(plot / 10) - 45, 0, 10 * (plot % 10) - 45] as const;
    return place(createPlot(random), { yawDegrees: random(0, 360), at });
  });
  return toMesh(ground, walls, plots);
}

/** Stairs up to a landing and a ramp down from it, a doorway on one side, and a crate on a kerb on the other. */
function createPlot(random: Random): Shape {
  const rise = random(0.15, 0.2);
  const top = 7 * rise;
  const degrees = random(20, 40);
  const rampLength = top / Math.tan((degrees * Math.PI) / 180);
  return [
    ...repeat(7, (step) => box([0.3 * step - 3.1, 0, -1], [0.3 * step - 2.8, (step + 1) * rise, 1])),
    ...box([-1, 0, -1], [1, top, 1]),
    ...place(ramp({ degrees, length: rampLength, width: 2 }), { yawDegrees: 180, at: [1 + rampLength, 0, 0] }),
    ...[-2.5, 0.5].flatMap((x) => box([x, 0, 2.5], [x + 2, 3, 2.8])),
    ...box([-0.5, 2.1, 2.5], [0.5, 3, 2.8]),
    ...box([-2, 0, -4], [2, random(0.1, 0.3), -2.2]),
    ...box([-0.4, 0, -3.5], [0.4, random(0.6, 1.5), -2.7]),
  ];
}

/** Hills, by default in 500,000 triangles, some too steep to climb. Shapes would take seconds. */
export function createTerrain(cells = TERRAIN_CELLS): TriangleMesh {
  const side = cells + 1;
  const inside = (cells * TERRAIN_CELL_WIDTH) / 2 - RIM_WIDTH;
  const positions = new Float32Array(3 * side * side);
  for (let vertex = 0; vertex < side * side; vertex++) {
    const x = (Math.floor(vertex / side) - cells / 2) * TERRAIN_CELL_WIDTH;
    const z = ((vertex % side) - cells / 2) * TERRAIN_CELL_WIDTH;
    const rim = 4 * Math.max(0, Math.abs(x) - inside, Math.abs(z) - inside);
    positions.set([x, terrainHeight(x, z) + rim, z], 3 * vertex);
  }
  const indices = new Uint32Array(6 * cells * cells);
  for (let cell = 0; cell < cells * cells; cell++) {
    const near = cell + Math.floor(cell / cells);
    const far = near + side;
    indices.set([near, near + 1, far + 1, near, far + 1, far], 6 * cell);
  }
  return { positions, indices };
}

export function terrainHeight(x: number, z: number): number {
  const hills = 6 * Math.sin(x / 19) * Math.cos(z / 23);
  const mounds = 1.6 * Math.sin(x / 3.7 + z / 9) * Math.sin(z / 4.3);
  const bumps = 0.12 * Math.sin(1.7 * x) * Math.sin(1.9 * z + x);
  return hills + mounds + bumps;
}

async function readLevel(file: string): Promise<TriangleMesh> {
  const { loadLevel } = await import("surefoot/level");
  const { positions, indices } = await loadLevel(file);
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

function findStarts(referee: Referee, name: string, count: number): Vec3[] {
  const pickSpot = createSpotPicker(referee, createRandom("starts", name));
  const starts: Vec3[] = [];
  for (let tries = TRIES_PER_START * count; tries > 0 && starts.length < count; tries--) {
    const feet = pickSpot();
    if (!feet) break;
    const isInPlay = RECIPES[name].isInPlay(feet, surfaceAbove(referee, feet)?.normalY ?? 0);
    if (isInPlay && penetration(referee, feet, BODY) === 0) starts.push(feet);
  }
  if (starts.length === count) return starts;
  throw new Error(`The ${name} has ${starts.length} of ${count} places to start. It needs floors under a ceiling.`);
}

/** Picks points just above the gentle faces, evenly by area. */
function createSpotPicker({ soup }: Referee, random: Random): () => Vec3 | undefined {
  const areasSoFar = new Float64Array(soup.indices.length / 3);
  let total = 0;
  for (let triangle = 0; triangle < areasSoFar.length; triangle++) {
    const normal = faceNormal(cornersOf(soup, triangle));
    if (normal.y > MIN_START_NORMAL_Y * length(normal)) total += normal.y;
    areasSoFar[triangle] = total;
  }
  return () => {
    if (total === 0) return undefined;
    const area = random(0, total);
    const triangle = areasSoFar.findIndex((soFar) => soFar > area);
    const [a, b, c] = cornersOf(soup, triangle);
    const reach = Math.sqrt(random());
    const across = random();
    const blend = (axis: keyof Vec3): number => a[axis] + reach * (b[axis] - a[axis] + across * (c[axis] - b[axis]));
    return { x: blend("x"), y: blend("y") + START_LIFT, z: blend("z") };
  };
}
