import { addMap, createGrid, type Place, setWarp, spawnWalker, startWandering } from "surefoot/grid";
import type { Look } from "../people.ts";
import { type Scene, spawnParty } from "../scene.ts";
import { CAVE, TOWN } from "./plans.ts";
import { createScenery } from "./scenery.ts";

const START = { x: 13, y: 11, map: "town", layer: "ground" };
const CAVE_MOUTH = { x: 19, y: 2, map: "town", layer: "ground" };
const LADDER = { x: 7, y: 9, map: "cave", layer: "ground" };
const INSIDE = { ...LADDER, y: LADDER.y - 1 };
const OUTSIDE = { ...CAVE_MOUTH, y: CAVE_MOUTH.y + 1 };

const VILLAGERS: [home: Place, look: Look][] = [
  [
    { x: 8, y: 15 },
    { hair: "#e8e4dc", coat: "#5a9a58", skin: "#f0c090", says: "Mind my cabbages!" },
  ],
  [
    { x: 16, y: 15 },
    { hair: "#c8452c", coat: "#f2c84a", skin: "#ffd9b8", says: "You can walk over the high bridge, and under it." },
  ],
  [
    { x: 7, y: 2 },
    { hair: "#2e2a3a", coat: "#e87aa4", skin: "#d9a070", says: "Ledges are a short cut, but only downhill." },
  ],
  [
    { x: 28, y: 10 },
    { hair: "#6a4a32", coat: "#48b8b0", skin: "#9c6644", says: "Once you are on the ice, there is no stopping." },
  ],
  [
    { x: 4, y: 7, map: "cave" },
    {
      hair: "#b8c0d8",
      coat: "#6a5acd",
      skin: "#f0d0b0",
      says: "Click beside the chest. Your feet will solve the ice.",
    },
  ],
];

const PLACES: [string, Place][] = [
  ["Square", START],
  ["Bridge", { ...START, x: 8, y: 5 }],
  ["Ledges", { ...START, x: 17, y: 6 }],
  ["Ice", { ...START, x: 27, y: 7 }],
  ["Conveyors", { ...START, x: 25, y: 16 }],
  ["Cave", INSIDE],
];

/** The built-in town, its cave, the party and the villagers. */
export function createTown(): Scene {
  const town = createScenery(TOWN, "#24523c");
  const cave = createScenery(CAVE, "#1d1a2e");
  const grid = createGrid(town.map, { mapName: "town", blocking: true });
  addMap(grid, "cave", cave.map);
  setWarp(grid, CAVE_MOUTH, { ...INSIDE, facing: "up" });
  setWarp(grid, LADDER, { ...OUTSIDE, facing: "down" });

  const leader = spawnParty(grid, START, { inLine: true });
  for (const [i, [tile, look]] of VILLAGERS.entries()) {
    startWandering(grid, spawnWalker(grid, { tile, tilesPerSecond: 2, userData: look }), {
      radius: 2,
      pause: 0.8 + i / 5,
    });
  }
  return {
    name: "Town",
    grid,
    leader,
    sceneries: new Map(Object.entries({ town, cave })),
    places: new Map(PLACES),
    note: "Or drop a Tiled or LDtk map on the page, with its tilesets and images.",
  };
}
