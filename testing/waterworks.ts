// A generated level: a row of yards, each joined to the next only by a lift, a ferry, a pool, a ladder, a duct or a door.
import { addLadder, addLevel, addMesh, addPlatform, addWater, createWorld, type Vec3, type World } from "surefoot";
import { climb, crouch, swim } from "surefoot/features";
import { bakeNavigation, type Navigation } from "surefoot/npc";
import { buildIsland } from "../playground/level/island.ts";
import { shuttle } from "./lifts.ts";
import { at } from "./navigation.ts";
import { createRandom } from "./random.ts";
import { box, floor, type Shape, toMesh, wall } from "./shapes.ts";

interface Site {
  world: World;
  shapes: Shape[];
  random: ReturnType<typeof createRandom>;
  /** Where the last yard ends. */
  x: number;
  y: number;
}

const HALF_WIDTH = 4;
const YARD_LENGTH = 8;
const FEATURES = [climb, crouch, swim];
const DECK = toMesh(box([-1.4, -0.2, -1.4], [1.4, 0, 1.4]));

function addFloor({ shapes }: Site, from: number, to: number, y: number): void {
  shapes.push(floor({ x: [from, to], z: [-HALF_WIDTH, HALF_WIDTH], y }));
}

function addCliff({ shapes }: Site, x: number, low: number, high: number): void {
  shapes.push(
    wall(
      [
        [x, -HALF_WIDTH],
        [x, HALF_WIDTH],
      ],
      { y: [low, high] },
    ),
  );
}

const JOINTS: Record<string, (site: Site, z: number) => void> = {
  lift(site, z) {
    const { world, random, x, y } = site;
    site.y += random(4, 8);
    addCliff(site, x, y, site.y);
    const stops = [at(x - 1.45, y + 0.05, z), at(x - 1.45, site.y, z)];
    addPlatform(world, { ...DECK, ...shuttle(stops, random(2, 4), random(0.5, 2)) });
  },
  ferry(site, z) {
    const { world, random, x, y } = site;
    site.x += random(9, 14);
    const stops = [at(x + 1.45, y, z), at(site.x - 1.45, y, z)];
    addPlatform(world, { ...DECK, ...shuttle(stops, random(3, 5), random(0.5, 2)) });
  },
  pool(site) {
    const { world, random, x, y } = site;
    const bed = y - random(2.5, 4);
    site.x += random(8, 12);
    addFloor(site, x, site.x, bed);
    for (const end of [x, site.x]) addCliff(site, end, bed, y);
    for (const z of [-HALF_WIDTH, HALF_WIDTH])
      site.shapes.push(
        wall(
          [
            [x, z],
            [site.x, z],
          ],
          { y: [bed, y + 3] },
        ),
      );
    addWater(world, { min: at(x, bed, -HALF_WIDTH), max: at(site.x, y - 0.2, HALF_WIDTH) });
  },
  ladder(site, z) {
    const { world, random, x, y } = site;
    site.y += random(3, 6);
    addCliff(site, x, y, site.y);
    addLadder(world, { min: at(x - 0.1, y, z - 0.4), max: at(x, site.y, z + 0.4), facing: at(1, 0, 0) });
  },
  duct(site, z) {
    const { random, x, y } = site;
    site.x += random(2, 5);
    addOpening(site, x, z, random(0.6, 0.9), random(1.2, 1.5));
    addFloor(site, x, site.x, y);
  },
  door(site, z) {
    const { world, random, x, y } = site;
    site.x += 0.3;
    addOpening(site, x, z, 0.9, 2.4);
    addFloor(site, x, site.x, y);
    const leaf = toMesh(box([0.1, 0, -0.9], [0.2, 2.4, 0.9]));
    addPlatform(world, { ...leaf, ...shuttle([at(x, y, z), at(x, y, z + 1.8)], 0.5, random(2, 4)) });
  },
};

/** A wall from `from` to the next yard, with one way through it. */
function addOpening({ shapes, x, y }: Site, from: number, z: number, halfWidth: number, height: number): void {
  shapes.push(
    box([from, y, -HALF_WIDTH - 2], [x, y + 4, z - halfWidth]),
    box([from, y, z + halfWidth], [x, y + 4, HALF_WIDTH + 2]),
    box([from, y + height, z - halfWidth], [x, y + 4, z + halfWidth]),
  );
}

/** It has each kind of joint `laps` times, in a random order. */
export function bakeWaterworks(seed: number, laps: number): { navigation: Navigation; spawn: Vec3 } {
  const site: Site = { world: createWorld(), shapes: [], random: createRandom("waterworks", seed), x: 0, y: 0 };
  const joints = Array.from({ length: laps }, () => Object.values(JOINTS))
    .flat()
    .map((add) => ({ add, order: site.random() }))
    .sort((a, b) => a.order - b.order);
  addFloor(site, -YARD_LENGTH, 0, 0);
  for (const { add } of joints) {
    add(site, site.random(-2, 2));
    addFloor(site, site.x, site.x + YARD_LENGTH, site.y);
    site.x += YARD_LENGTH;
  }
  addMesh(site.world, toMesh(...site.shapes));
  return { navigation: bakeNavigation(site.world, { features: FEATURES }), spawn: at(-YARD_LENGTH / 2, 0, 0) };
}

/** The playground's island, for the same character. */
export function bakeIsland(): { navigation: Navigation; spawn: Vec3 } {
  const world = createWorld();
  const island = buildIsland();
  addLevel(world, island);
  return { navigation: bakeNavigation(world, { features: FEATURES }), spawn: island.spawns[0].position };
}
