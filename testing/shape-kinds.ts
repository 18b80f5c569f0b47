// One shape of each kind, a few metres across.
import {
  addMesh,
  addMovingMesh,
  addPlatform,
  createShape,
  createWorld,
  freezeCharacter,
  moveMesh,
  type Quat,
  type ShapeOptions,
  spawnCharacter,
  stepWorld,
  type Vec3,
  type World,
} from "surefoot";
import type { Random } from "./random.ts";

const SIDE = 21;
const cells = <Value>(value: (cell: number) => Value): Value[] =>
  Array.from({ length: (SIDE - 1) ** 2 }, (_, cell) => value(cell));

export const SHAPE_KINDS = {
  triangles: { positions: [-2, 0, -2, -2, 1, 2, 2, 0, 2, 2, 1, -2], indices: [0, 1, 2, 0, 2, 3] },
  box: { box: { x: 2, y: 1, z: 3 } },
  sphere: { sphere: { radius: 1 } },
  capsule: { capsule: { radius: 0.5, height: 3 } },
  cylinder: { cylinder: { radius: 1, height: 2 } },
  hull: { hull: [0, 0, 0, -1, -1, -1, 2, -1, -1, 0, -1, 2, 0, 2, 0, 1, 1, 1, 0, 2, 0] },
  heightfield: {
    heightfield: {
      heights: Array.from({ length: SIDE * SIDE }, (_, i) => Math.sin(i) / 4),
      columns: SIDE,
      rows: SIDE,
      spacing: 0.2,
      holes: cells((cell) => cell % 7 === 0),
      surfaces: [{ material: "grass" }, { friction: 0.1 }],
      cellSurfaces: cells((cell) => cell % 2),
    },
  },
} satisfies Record<string, ShapeOptions>;

export function pickPoint(random: Random, reach: number): Vec3 {
  return { x: random(-reach, reach), y: random(-reach, reach), z: random(-reach, reach) };
}

export function pickTurn(random: Random): Quat {
  return { ...pickPoint(random, 1), w: random(-1, 1) };
}

/**
 * Within 5 m of the origin, each kind four times: still, moved by hand, on a route, and scaled to nothing. Each is
 * turned, stretched and perhaps mirrored. Three characters hang among them.
 */
export function createEveryKind(random: Random): World {
  const world = createWorld();
  const pickScale = (): number => random(0.4, 1) * Math.sign(random(-1, 2));
  for (const [name, options] of Object.entries(SHAPE_KINDS)) {
    const shape = createShape(options);
    const pickPose = () => ({ position: pickPoint(random, 5), rotation: pickTurn(random) });
    const place = () => ({ name, shape, ...pickPose(), scale: { x: pickScale(), y: pickScale(), z: pickScale() } });
    addMesh(world, place());
    addMesh(world, { ...place(), scale: { x: 1, y: 0, z: 1 } });
    moveMesh(world, addMovingMesh(world, place()), pickPose());
    const keyframes = [0, 1].map((time) => ({ time, position: pickPoint(random, 1), rotation: pickTurn(random) }));
    addPlatform(world, { ...place(), keyframes });
  }
  for (let tick = 0; tick < 20; tick++) stepWorld(world);
  for (let i = 0; i < 3; i++) freezeCharacter(world, spawnCharacter(world, { position: pickPoint(random, 5) }));
  return world;
}
