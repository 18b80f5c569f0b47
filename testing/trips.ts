// Measures navigation against the real controller: do planned trips arrive, and is what a bot can reach planned for?
import { removeCharacter, spawnCharacter, stepWorld, teleportCharacter, type Vec3, type World } from "surefoot";
import type { Navigation } from "surefoot/npc";
import {
  type CorridorStatus,
  createCorridor,
  followCorridor,
  setCorridor,
} from "../src/npc/navigation/paths/corridor.ts";
import { readPath } from "../src/npc/navigation/paths/path.ts";
import { advancePathSearch, beginPathSearch, createPathSearch } from "../src/npc/navigation/paths/search.ts";
import { createRandom } from "./random.ts";

export interface Trip {
  planned: string;
  /** "walking" or "crossing" if time ran out. */
  outcome: CorridorStatus;
  /** The body's position after each tick. */
  track: Vec3[];
  aim: Vec3;
}

const search = createPathSearch();

/** Plans once and follows the path, with no second search and no rescue. */
export function takeTrip(navigation: Navigation, from: Vec3, to: Vec3, speed = 4): Trip {
  const { world, settings, features } = navigation;
  const character = spawnCharacter(world, { ...settings, features, position: from });
  const corridor = createCorridor();
  beginPathSearch(navigation, search, character.state.position, to, { character });
  advancePathSearch(navigation, search);
  setCorridor(corridor, search);
  const { length, links, status } = readPath(navigation, search);
  const seconds = (2 * length) / speed + links.reduce((sum, link) => sum + link.seconds + 2, 3);
  const track = [{ ...character.state.position }];
  while (track.length < seconds * world.tickRate) {
    if (!["walking", "crossing"].includes(followCorridor(navigation, corridor, character, { speed }))) break;
    stepWorld(world);
    track.push({ ...character.state.position });
  }
  removeCharacter(world, character);
  return { planned: status, outcome: corridor.status, track, aim: corridor.aim };
}

/** One place in each cubic metre where bots stood on still ground. Each bot sets out from the spawn or a place found before. */
export function findRoamedPlaces(
  world: World,
  spawn: Vec3,
  bots: number,
  seed = 1,
  features: Navigation["features"] = [],
): Vec3[] {
  const random = createRandom("places", seed);
  const bot = spawnCharacter(world, { position: spawn, features });
  const { state, input } = bot;
  const places = [{ ...state.position }];
  const seen = new Set<string>();
  for (let run = 0; run < bots; run++) {
    teleportCharacter(world, bot, places[Math.floor(Math.sqrt(random()) * places.length)]);
    for (let tick = 0; tick < 10 * world.tickRate; tick++) {
      if (tick % world.tickRate === 0) {
        const heading = random(0, 2 * Math.PI);
        input.move.x = Math.cos(heading);
        input.move.z = Math.sin(heading);
        if ("crouch" in input) input.crouch = random() < 0.25;
      }
      input.jump = random() < 0.7 / world.tickRate;
      stepWorld(world);
      const key = [state.position.x, state.position.y, state.position.z].map(Math.round).join();
      if (state.support !== "ground" || world.meshes.get(state.groundMesh)?.motion || seen.has(key)) continue;
      seen.add(key);
      places.push({ ...state.position });
    }
  }
  removeCharacter(world, bot);
  return places;
}
