// Small levels whose only way leads over or past a platform.
import { addPlatform, type PlatformOptions, type Vec3, type World, type WorldOptions } from "surefoot";
import { turn } from "./moving.ts";
import { at, twoRooms, worldOf } from "./navigation.ts";
import { box, floor, type Shape, toMesh } from "./shapes.ts";

export interface Crossing {
  level: Shape[];
  platforms: PlatformOptions[];
  from: Vec3;
  to: Vec3;
}

const DECK = box([-1.5, -0.2, -1.5], [1.5, 0, 1.5]);
const CABIN = [
  ...DECK,
  ...box([-1.5, 2.4, -1.5], [1.5, 2.5, 1.5]),
  ...[-1.5, 1.4].flatMap((z) => box([-1.5, 0, z], [1.5, 2.4, z + 0.1])),
  ...[-1.5, 1.4].flatMap((x) => [-1.5, 0.6].flatMap((z) => box([x, 0, z], [x + 0.1, 2.4, z + 0.9]))),
];
const DOOR = box([-1, 0, -0.05], [1, 3, 0.05]);

/** Goes to and fro through some places, and rests at each. */
export function shuttle(places: Vec3[], travel: number, rest: number): Pick<PlatformOptions, "keyframes" | "loop"> {
  const keyframes = [...places, ...places.slice(1, -1).reverse()].flatMap((position, i) => [
    { time: i * (travel + rest), position },
    { time: i * (travel + rest) + rest, position },
  ]);
  return { keyframes: [...keyframes, { time: (keyframes.length / 2) * (travel + rest), position: places[0] }] };
}

const bank = (from: number, to: number, y = 0): Shape => box([from, y - 1, -4], [to, y, 4]);
const TOWER = [floor({ x: [-8, 1.55], z: [-4, 4] }), box([1.55, 0, -4], [8, 6, 4])];
const RIVER = [bank(-12, -6.55), bank(6.55, 12)];
const SHAFT = [at(0, 0.05, 0), at(0, 6, 0)];

function lift(motion: Partial<PlatformOptions>, shape = DECK): Crossing {
  return { level: TOWER, platforms: [{ ...toMesh(shape), ...motion }], from: at(-6, 0, 2), to: at(6, 6, -2) };
}

function overRiver(shape: Shape, motion: Partial<PlatformOptions>, level = RIVER): Crossing {
  return { level, platforms: [{ ...toMesh(shape), ...motion }], from: at(-10, 0, 2), to: at(10, 0, -2) };
}

function door(...platforms: PlatformOptions[]): Crossing {
  return { level: twoRooms(2), platforms, from: at(4, 0, -4), to: at(-4, 0, 4) };
}

/** From 0 to 1 and back, with a rest at each end. */
const swing = (seconds: number): number => Math.max(0, Math.min(1, 0.5 + Math.sin(0.7 * seconds)));

export const CROSSINGS = {
  "a lift": lift(shuttle(SHAFT, 3, 2)),
  "a lift that never rests": lift(shuttle(SHAFT, 2, 0)),
  "a lift by formula": lift({ poseAt: (t) => ({ position: at(0, 3.05 - 3 * Math.cos(0.8 * t), 0) }) }),
  "a lift with a cabin": lift(shuttle(SHAFT, 3, 2), CABIN),
  "a one-way lift": lift({ ...shuttle(SHAFT, 3, 2), oneWay: true }),
  "a lift with three stops": {
    ...lift(shuttle([...SHAFT, at(0, 12, 0)], 2, 1.5)),
    level: [...TOWER, bank(-8, -1.55, 12)],
    from: at(6, 6, 2),
    to: at(-6, 12, 0),
  },
  "a ferry": overRiver(DECK, shuttle([at(-5, 0, 0), at(5, 0, 0)], 4, 2)),
  "a ferry that never rests": overRiver(DECK, shuttle([at(-5, 0, 0), at(5, 0, 0)], 4, 0)),
  "a ferry that stops short": overRiver(DECK, shuttle([at(-4, 0, 0), at(4, 0, 0)], 4, 2)),
  "a deck on a turning arm": overRiver(
    box([3.3, -0.2, -1.2], [6.3, 0, 1.2]),
    {
      poseAt: (t) => ({ rotation: turn("y", 0.4 * t) }),
    },
    [bank(-12, -6.45), bank(6.45, 12)],
  ),
  "a swing bridge": overRiver(box([-6.4, -0.2, -1], [6.4, 0, 1]), {
    poseAt: (t) => ({ rotation: turn("y", 1.5 * swing(t / 2)) }),
  }),
  "a drawbridge": overRiver(box([0, -0.2, -1], [13, 0, 1]), {
    poseAt: (t) => ({ position: at(-6.5, 0, 0), rotation: turn("z", 1.4 * swing(t / 3)) }),
  }),
  "a bridge that draws back": overRiver(
    box([-6.5, -0.25, -1], [6.5, -0.05, 1]),
    shuttle([at(0, 0, 0), at(-13, 0, 0)], 3, 6),
  ),
  "a bridge of two leaves": {
    ...overRiver(DECK, {}),
    platforms: [-1, 1].map((side) => ({
      ...toMesh(box([-3.24 - 3.24 * side, -0.2, -1], [3.24 - 3.24 * side, 0, 1])),
      poseAt: (t) => ({ position: at(6.5 * side, 0, 0), rotation: turn("z", -1.2 * side * swing(t / 3)) }),
    })),
  },
  "two ferries that meet": {
    ...overRiver(DECK, {}),
    platforms: [-1, 1].map((side) => ({
      ...toMesh(DECK),
      ...shuttle([at(5 * side, 0, 0), at(1.52 * side, 0, 0)], 2, 2),
    })),
  },
  "a lift between two ferries": {
    level: [bank(-12, -7.55), bank(7.55, 12, 9)],
    platforms: [
      shuttle([at(-6, 0, 0), at(-3.05, 0, 0)], 2, 2),
      shuttle([at(0, 9, 0), at(0, 0, 0)], 2, 2),
      shuttle([at(3.05, 9, 0), at(6, 9, 0)], 2, 2),
    ].map((motion) => ({ ...toMesh(DECK), ...motion })),
    from: at(-10, 0, 2),
    to: at(10, 9, -2),
  },
  "a sliding door": door({ ...toMesh(DOOR), ...shuttle([at(0, 0, 0), at(2, 0, 0)], 0.5, 4) }),
  "a portcullis": door({ ...toMesh(DOOR), poseAt: (t) => ({ position: at(0, 3 * swing(t), 0) }) }),
  "a swinging door": door({
    ...toMesh(box([0, 0, -0.05], [2, 3, 0.05])),
    poseAt: (t) => ({ position: at(-1, 0, 0), rotation: turn("y", 1.6 * swing(t)) }),
  }),
  "double doors": door(
    ...[-1, 1].map((side) => ({
      ...toMesh(box([-0.5, 0, -0.05], [0.5, 3, 0.05])),
      ...shuttle([at(side / 2, 0, 0), at(1.5 * side, 0, 0)], 0.5, 3),
    })),
  ),
} satisfies Record<string, Crossing>;

export function buildCrossing({ level, platforms }: Crossing, options?: WorldOptions): World {
  const world = worldOf(level, options);
  for (const platform of platforms) addPlatform(world, platform);
  return world;
}
