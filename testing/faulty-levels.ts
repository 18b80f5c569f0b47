// Seeded walled yards with one planted fault each, and the same yards with the fault mended.
import type { Vec3 } from "surefoot";
import { createRandom, type Random } from "./random.ts";
import { box, type Point, place, placePoint, type Shape, toMesh } from "./shapes.ts";

interface Site {
  /** The yard runs from -half to half along x and z. */
  half: number;
  /** Where the fault goes. The spawn is in the corner at -x, -z. */
  x: number;
  z: number;
  isMended: boolean;
  random: Random;
}

interface Planted {
  kind: string;
  /** What a near miss measures, and how large it is. */
  measures?: [of: string, size: number];
  at: Point;
  shapes: Shape[];
  spawn?: Point;
  trigger?: Point;
}

const WALL = 5;
const THICK = 0.4;

function ground(half: number): Shape {
  return box([-half, -THICK, -half], [half, 0, half]);
}

/** Ground with a square left out. */
function pierced({ half, x, z }: Site, reach: number, depth = THICK): Shape {
  return [
    box([-half, -depth, -half], [x - reach, 0, half]),
    box([x + reach, -depth, -half], [half, 0, half]),
    box([x - reach, -depth, -half], [x + reach, 0, z - reach]),
    box([x - reach, -depth, z + reach], [x + reach, 0, half]),
  ].flat();
}

/** A wall across the yard at `x`, with an opening about `z` that runs from height `low` to `high`. */
function partition({ half, z }: Site, x: number, width: number, low = 0, high = WALL): Shape {
  return [
    box([x, 0, -half], [x + THICK, WALL, z - width / 2]),
    box([x, 0, z + width / 2], [x + THICK, WALL, half]),
    low > 0 ? box([x, 0, z - width / 2], [x + THICK, low, z + width / 2]) : [],
    high < WALL ? box([x, high, z - width / 2], [x + THICK, WALL, z + width / 2]) : [],
  ].flat();
}

/** The outer walls. The one at +x may have an opening. */
function walls(site: Site, width = 0, low = 0, high = WALL): Shape {
  const { half } = site;
  const out = half + THICK;
  return [
    box([-out, 0, -out], [-half, WALL, out]),
    box([-half, 0, -out], [out, WALL, -half]),
    box([-half, 0, half], [out, WALL, out]),
    partition(site, half, width, low, high),
  ].flat();
}

const yard = (site: Site): Shape => [...ground(site.half), ...walls(site)];

function breach(site: Site, width: number, low = 0, high = WALL): Planted {
  const shapes = [ground(site.half), site.isMended ? walls(site) : walls(site, width, low, high)];
  return { kind: "leak", at: [site.half, low, site.z], shapes };
}

function hole(site: Site, width: number): Planted {
  return {
    kind: "leak",
    at: [site.x, 0, site.z],
    shapes: [walls(site), site.isMended ? ground(site.half) : pierced(site, width / 2)],
  };
}

function closet(site: Site, mark: "spawn" | "trigger"): Planted {
  const at: Point = [site.half - 1, 0, site.z];
  const door = site.isMended ? site.random(0.75, 1.2) : site.random(0, 0.55);
  return { kind: "unreachable", at, [mark]: at, shapes: [yard(site), partition(site, site.half - 2.5, door)] };
}

export const FAULTS: Record<string, (site: Site) => Planted> = {
  "a hole": (site) => hole(site, site.random(1, 4)),
  "a hole that barely fits": (site) => hole(site, site.random(0.74, 0.9)),
  "a gap in a wall": (site) => breach(site, site.random(0.74, 3)),
  "a low wall": (site) => breach(site, site.random(1, 3), site.random(0.6, 1.45)),
  "a window": (site) => breach(site, site.random(0.9, 2), 1, 3.1),
  "a pit"(site) {
    const { x, z, random, isMended } = site;
    const [reach, depth] = [random(0.5, 2), random(1.9, 3)];
    const bottom = box([x - reach, -4, z - reach], [x + reach, -depth, z + reach]);
    const foothold = isMended ? box([x - reach, -depth, z - reach], [x, -depth / 2, z + reach]) : [];
    return { kind: "trap", at: [x, -depth, z], shapes: [walls(site), pierced(site, reach, 4), bottom, foothold] };
  },
  "a shut-in spawn": (site) => closet(site, "spawn"),
  "a shut-in trigger": (site) => closet(site, "trigger"),
  "a trigger on a pillar"(site) {
    const { x, z, random, isMended } = site;
    const pillar = box([x - 0.6, 0, z - 0.6], [x + 0.6, 3.4, z + 0.6]);
    const away = random(2.2, 3);
    const stones = [
      box([x - away - 1, 0, z - 0.5], [x - away, 2.4, z + 0.5]),
      box([x - away - 1, 0, z - 3], [x - away, 1.2, z - 2]),
    ];
    return {
      kind: "unreachable",
      at: [x, 3.4, z],
      trigger: [x, 3.4, z],
      shapes: [
        yard(site),
        pillar,
        ...(isMended ? stones : []),
        ...(isMended ? [place(walls(site), { at: [0, WALL, 0] })] : []),
      ],
    };
  },
  "a high step"(site) {
    const { x, z, random, isMended } = site;
    const rise = isMended ? 0.3 : random(0.365, 0.4);
    return {
      kind: "nearMiss",
      measures: ["step", rise],
      at: [x, 0, z],
      shapes: [yard(site), partition(site, x, 2, rise)],
    };
  },
  "a narrow doorway"(site) {
    const width = site.isMended ? 0.9 : site.random(0.65, 0.69);
    return {
      kind: "nearMiss",
      measures: ["doorway", width],
      at: [site.x, 0, site.z],
      shapes: [yard(site), partition(site, site.x, width)],
    };
  },
  "a low lintel"(site) {
    const high = site.isMended ? 2 : site.random(1.75, 1.79);
    return {
      kind: "nearMiss",
      measures: ["ceiling", high],
      at: [site.x, 0, site.z],
      shapes: [yard(site), partition(site, site.x, 1.5, 0, high)],
    };
  },
  "a buried spawn"(site) {
    const { x, z, isMended } = site;
    const at: Point = [isMended ? x - 1.5 : x - 1.1, 0, z];
    return { kind: "buriedSpawn", at, spawn: at, shapes: [yard(site), box([x - 1, 0, z - 1], [x + 1, 2.5, z + 1])] };
  },
};

/** The yard is turned and shifted, so that nothing lines up with a grid. */
export function plantFault(name: string, seed: number, isMended: boolean) {
  const random = createRandom("fault", name, seed);
  const half = random(5, 6);
  const placement = {
    yawDegrees: seed % 2 ? random(0, 90) : 0,
    at: [random(-50, 50), random(-5, 5), random(-50, 50)] as Point,
  };
  const planted = FAULTS[name]({ half, x: random(0, 2), z: random(-1, 2), isMended, random });
  const toWorld = (point: Point, lift = 0): Vec3 => {
    const [x, y, z] = placePoint(point, placement);
    return { x, y: y + lift, z };
  };
  const spawns = [[1 - half, 0, 1 - half] as Point, ...(planted.spawn ? [planted.spawn] : [])];
  const level = {
    ...toMesh(place(planted.shapes.flat(), placement)),
    spawns: spawns.map((point, i) => ({ name: `Spawn${i}`, position: toWorld(point) })),
    triggers: planted.trigger ? [{ name: "goal", position: toWorld(planted.trigger, 1), radius: 0.3 }] : [],
  };
  return { level, kind: planted.kind, measures: planted.measures, position: toWorld(planted.at) };
}
