// The places over the sea where up is not +y. They are kept apart from the island, whose NPCs and checks need one up.
import { box, createBuilder, type PlaygroundLevel, type Span } from "../level/builder.ts";
import { ISLAND_DEPTH, ISLAND_REACH } from "../level/grounds.ts";
import { addLoop } from "./loop.ts";
import { addPlanets } from "./planets.ts";
import { addGravityRoom } from "./room.ts";

const ACROSS: Span = [-ISLAND_REACH - 1, ISLAND_REACH + 1];
/** Metres. It is over all that can be stood on. */
const ISLAND_HEIGHT = 20;

/** The island, with those places in its sky. */
export function addSky(island: PlaygroundLevel): PlaygroundLevel {
  const sky = createBuilder();
  addPlanets(sky);
  addGravityRoom(sky);
  addLoop(sky);
  return {
    ...island,
    meshes: [...(island.meshes ?? []), ...sky.meshes],
    triggers: [...(island.triggers ?? []), ...sky.triggers],
    water: [...(island.water ?? []), ...sky.water],
    gravityFields: sky.gravityFields,
    spawns: [...island.spawns, ...sky.spawns],
    signs: [...(island.signs ?? []), ...sky.signs],
    npcBounds: box(ACROSS, [-ISLAND_DEPTH, ISLAND_HEIGHT], ACROSS),
  };
}
