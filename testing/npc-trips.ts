// Sends one NPC on seeded trips round a level, and watches only its body.
import { addMesh, createWorld, type Vec3 } from "surefoot";
import {
  bakeNavigation,
  type Crowd,
  createCrowd,
  explainNpc,
  findPath,
  findRandomPoint,
  type Navigation,
  type Path,
  removeNpc,
  sendNpcTo,
  spawnNpc,
} from "surefoot/npc";
import { gapTo, runCrowd } from "./crowds.ts";
import { loadSharedLevel, SHARED_LEVELS } from "./roam-levels.ts";
import { findRoamedPlaces } from "./trips.ts";

export const TRIP_LEVELS = ["recast-dungeon.obj", "recast-nav-test.obj", "zdm2.glb", "pandora.obj"];

export interface Trips {
  /** Pairs of places that were tried, to find as many complete paths as were asked for. */
  asked: number;
  metres: number;
  links: number;
  /** A line for each trip that did not arrive. */
  failures: string[];
}

/** Metres, on foot. A swimmer has arrived within its radius. */
const ARRIVED = 0.05;
/** A trip may take this many seconds for each metre and each link, and that many more. */
const SECONDS_A_METRE = 1.5;
const SECONDS_A_LINK = 5;
const SPARE_SECONDS = 10;

export async function bakeSharedLevel(file: string, tickRate = 60): Promise<{ navigation: Navigation; spawn: Vec3 }> {
  const level = SHARED_LEVELS.find((it) => it.file === file);
  if (!level) throw new Error(`${file} is not a shared level.`);
  const { spawn, ...soup } = await loadSharedLevel(level);
  const world = createWorld({ tickRate });
  addMesh(world, soup);
  return { navigation: bakeNavigation(world), spawn };
}

/** Returns what went wrong, or null. */
function travel(crowd: Crowd, from: Vec3, to: Vec3, { length, links }: Path, gait: "walk" | "run"): string | null {
  const npc = spawnNpc(crowd, { position: from });
  const { state } = npc.character;
  const { teleports } = state;
  sendNpcTo(crowd, npc, to, { gait });
  // A link's own time has the mean wait in it, and the longest is twice that.
  const onLinks = links.reduce((sum, { seconds }) => sum + SECONDS_A_LINK + 2 * seconds, 0);
  const events = runCrowd(crowd, SPARE_SECONDS + SECONDS_A_METRE * length + onLinks, () => npc.state.activity !== "go");
  const isCrushed = events.some(({ type }) => type === "crushed");
  runCrowd(crowd, 0.5);
  const within = state.support === "ground" ? ARRIVED : npc.character.settings.radius;
  const hasArrived = gapTo(npc, { ...to, y: state.position.y }) <= within && gapTo(npc, to) < 0.5;
  const fault = `${JSON.stringify({ from, to, stopped: state.position, isCrushed })} ${explainNpc(crowd, npc)}`;
  removeNpc(crowd, npc);
  return hasArrived && !isCrushed && state.teleports === teleports ? null : fault;
}

/** Both ends of a trip are picked from what can be walked to from the spawn or from the end of any link. */
export function runTrips(navigation: Navigation, spawn: Vec3, count: number, seed = 1): Trips {
  const crowd = createCrowd(navigation.world, navigation);
  const random = { seed };
  const anchors = [spawn, ...navigation.links.map(({ end }) => end)];
  const pick = (): Vec3 => findRandomPoint(navigation, anchors[(random.seed >>> 8) % anchors.length], random) ?? spawn;
  const trips: Trips = { asked: 0, metres: 0, links: 0, failures: [] };
  for (let done = 0; done < count; trips.asked++) {
    const from = pick();
    const to = pick();
    const path = findPath(navigation, from, to);
    if (path.status !== "complete") continue;
    const fault = travel(crowd, from, to, path, done++ % 2 === 0 ? "walk" : "run");
    if (fault) trips.failures.push(fault);
    trips.metres += path.length;
    trips.links += path.links.length;
  }
  return trips;
}

/** The share of the places where roaming bots stood, other than on something that moves, that have a complete path. */
export function measureCoverage(navigation: Navigation, spawn: Vec3, bots: number, seed = 1): number {
  const places = findRoamedPlaces(navigation.world, spawn, bots, seed, navigation.features);
  return places.filter((place) => findPath(navigation, spawn, place).status === "complete").length / places.length;
}
