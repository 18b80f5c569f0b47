// Crowds to test with, and the trials that the tests and the benchmark share.
import { addMesh, createWorld, stepWorld, type Vec3, type WorldEvent } from "surefoot";
import {
  bakeNavigation,
  type Crowd,
  type CrowdOptions,
  createCrowd,
  type Navigation,
  type Npc,
  type NpcOptions,
  removeNpc,
  sendNpcTo,
  spawnNpc,
  stepCrowd,
} from "surefoot/npc";
import { box, floor, type Shape, toMesh } from "./shapes.ts";

export function at(x: number, y: number, z: number): Vec3 {
  return { x, y, z };
}

export function gapTo({ character: { state } }: Npc, { x, y, z }: Vec3): number {
  return Math.hypot(state.position.x - x, state.position.y - y, state.position.z - z);
}

export function crowdOn(shapes: Shape[], { hz = 60, ...options }: CrowdOptions & { hz?: number } = {}): Crowd {
  const world = createWorld({ tickRate: hz });
  addMesh(world, toMesh(...shapes));
  return createCrowd(world, bakeNavigation(world), options);
}

/** Steps for `seconds`, or until `isDone` says so after a tick. Returns the events. */
export function runCrowd(crowd: Crowd, seconds: number, isDone?: () => unknown): WorldEvent[] {
  const events: WorldEvent[] = [];
  for (let tick = 0; tick < Math.round(seconds * crowd.world.tickRate); tick++) {
    stepCrowd(crowd);
    stepWorld(crowd.world);
    events.push(...crowd.world.events);
    if (isDone?.()) break;
  }
  return events;
}

/** Sends one NPC, in a crowd of its own. Returns how that ended, the types of the events, and where it went. */
export function sendAcross(navigation: Navigation, from: Vec3, to: Vec3, gait: "walk" | "run" = "run") {
  const crowd = createCrowd(navigation.world, navigation);
  const npc = spawnNpc(crowd, { position: from });
  const track: Vec3[] = [];
  sendNpcTo(crowd, npc, to, { gait });
  const events = runCrowd(crowd, 60, () => track.push({ ...npc.character.state.position }) && npc.state.result);
  removeNpc(crowd, npc);
  return { result: npc.state.result, types: new Set(events.map(({ type }) => type)), track };
}

export function ofType<Type extends WorldEvent["type"]>(
  events: readonly WorldEvent[],
  type: Type,
): Extract<WorldEvent, { type: Type }>[] {
  return events.filter((event): event is Extract<WorldEvent, { type: Type }> => event.type === type);
}

/** Two rooms, either side of a wall at x = 0 that is `depth` thick and has one door. */
export function twoRooms(width: number, depth = 0.4): Shape[] {
  const x = depth / 2;
  return [floor({ z: [-10, 10] }), box([-x, 0, -10], [x, 4, -width / 2]), box([-x, 0, width / 2], [x, 4, 10])];
}

/** Two rooms, either side of a wall at x = 0 that has doors 1.2 m wide at z = 0 and at `z`. */
export function twoDoors(z: number): Shape[] {
  const wall = (from: number, to: number): Shape => box([-0.2, 0, from], [0.2, 4, to]);
  return [floor({ x: [-6, 6], z: [-4, z + 2] }), wall(-4, -0.6), wall(0.6, z - 0.6), wall(z + 0.6, z + 2)];
}

/** Spawns `count` a side, a metre apart, and sends each to the place of its opposite number. Returns their goals. */
export function swapSides(crowd: Crowd, count: number, options: NpcOptions = {}): Vec3[] {
  return Array.from({ length: 2 * count }, (_, i) => {
    const x = (5 + Math.floor(i / 20)) * (i % 2 === 0 ? 1 : -1);
    const z = ((i >> 1) % 10) - 4.5;
    sendNpcTo(crowd, spawnNpc(crowd, { ...options, position: at(x, 0, z) }), at(-x, 0, z));
    return at(-x, 0, z);
  });
}
