// The wanderers beyond those that are NPCs. They are only for show, so they walk in a world of their own, which ticks
// seldom, is not recorded, and falls behind rather than hold up the page.
import {
  addMesh,
  advanceWorld,
  type Character,
  createWorld,
  getMeshPose,
  type Mesh,
  removeCharacter,
  spawnCharacter,
  type Vec3,
  type World,
} from "surefoot";
import { mannequinMotion } from "surefoot/features";
import { findRandomPoint, type Navigation } from "surefoot/npc";

export interface Throng {
  readonly world: World;
  /** Moves on by a frame, and a little nearer to having `count` walkers. */
  advance(count: number, seconds: number): void;
}

/** Someone who paces between two places. */
interface Walker {
  readonly character: Character;
  readonly ends: readonly Vec3[];
}

const TICK_RATE = 20;
const MAX_TRIES = 5;
/** Walkers who are added in one frame. */
const MAX_ARRIVALS = 100;
/** Metres from the start within which they are put, and from there to the other end of a walk. */
const RANGE = 45;
const STROLL = 5;
/** Metres round the start in which nobody is put, so that the player can find the hero. */
const CLEARING = 7;
/** Ticks for a walk one way and the rest after it. */
const LEG_TICKS = 5 * TICK_RATE;
/** Metres from an end at which a walker stops. */
const ARRIVED = 0.3;
const BODY = { features: [mannequinMotion], speed: 1.3, blocksCharacters: false };

/** Shapes are shared, so the copy costs little. */
function copyScenery(from: World, moving: readonly Mesh[]): World {
  const world = createWorld({ tickRate: TICK_RATE });
  for (const mesh of from.meshes.values()) {
    const { shape, scale, oneWay, layers, crate } = mesh;
    if (!crate && !moving.includes(mesh)) addMesh(world, { shape, ...getMeshPose(from, mesh), scale, oneWay, layers });
  }
  return world;
}

function steer({ character: { id, state, input }, ends }: Walker, tick: number): void {
  const end = ends[Math.floor((tick + id) / LEG_TICKS) % ends.length];
  const x = end.x - state.position.x;
  const z = end.z - state.position.z;
  const metres = Math.sqrt(x * x + z * z);
  input.move.x = metres > ARRIVED ? x / metres : 0;
  input.move.z = metres > ARRIVED ? z / metres : 0;
}

export function createThrong(navigation: Navigation, start: Vec3, platforms: readonly Mesh[]): Throng {
  const world = copyScenery(navigation.world, platforms);
  const random = { seed: 11 };
  const walkers: Walker[] = [];
  let steeredAt = -1;
  const pick = (centre: Vec3, radius: number): Vec3 =>
    findRandomPoint(navigation, centre, random, { radius }) ?? centre;

  function add(): void {
    let position = start;
    const isInClearing = ({ x, z }: Vec3): boolean => Math.hypot(x - start.x, z - start.z) < CLEARING;
    for (let tries = 0; tries < MAX_TRIES && isInClearing(position); tries++) position = pick(start, RANGE);
    walkers.push({ character: spawnCharacter(world, { ...BODY, position }), ends: [position, pick(position, STROLL)] });
  }

  return {
    world,
    advance(count, seconds) {
      for (let i = 0; i < MAX_ARRIVALS && walkers.length < count; i++) add();
      for (const { character } of walkers.splice(count).reverse()) removeCharacter(world, character);
      if (steeredAt !== world.tick) for (const walker of walkers) steer(walker, world.tick);
      steeredAt = world.tick;
      advanceWorld(world, Math.min(seconds, 1 / TICK_RATE));
    },
  };
}
