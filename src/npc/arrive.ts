// The "arrive" steering behaviour, by which NPCs follow paths and every bot proves a move.

import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { findSurface } from "../character/phases/ground.ts";
import type { World } from "../world/world.ts";

/** Where to go, and how. Speeds are in metres per second. */
export interface Steering {
  /** Its height is ignored. */
  readonly target: Vec3;
  speed: number;
  speedThere: number;
  /** Metres per second squared that it can brake at. */
  acceleration: number;
}

/** The share of its acceleration that it plans to brake with. */
const BRAKING_SHARE = 0.5;
/** In the air, no input at all would keep the speed. */
const LEAST_INPUT = 1e-6;

export function createSteering(): Steering {
  return { target: vec3(), speed: 0.5, speedThere: 0.5, acceleration: 0.5 };
}

/** Metres per second squared that the character has now. */
export function findAcceleration(world: World, character: Character): number {
  const { state, settings } = character;
  if (state.support !== "ground") return settings.airAcceleration;
  const friction = findSurface(world, character)?.friction ?? 1;
  return friction < 1 ? Math.min(settings.acceleration, 50) * friction : settings.acceleration;
}

/** Heads for `steering.target`, as fast as lets it slow to `steering.speedThere` without passing it. */
export function steerTowards(
  { tickRate }: World,
  { input: { move }, state, settings }: Character,
  steering: Steering,
): void {
  const x = steering.target.x - state.position.x;
  const z = steering.target.z - state.position.z;
  const gap = Math.sqrt(x * x + z * z);
  const lag = 1.25 / tickRate;
  const stoppable = (2 * gap) / (lag + Math.sqrt(lag * lag + (2 * gap) / (BRAKING_SHARE * steering.acceleration)));
  const speed = Math.min(steering.speed, stoppable + steering.speedThere, settings.speed);
  const scale = gap > 0 && speed > 0 ? Math.max(speed / settings.speed, LEAST_INPUT) / gap : 0;
  move.x = x * scale;
  move.y = 0;
  move.z = z * scale;
}

const heading = /* @__PURE__ */ createSteering();

/** As `steerTowards`, braking as the ground or the air allows it to now. */
export function headFor(
  world: World,
  character: Character,
  target: Readonly<Vec3>,
  speed: number,
  speedThere = 0,
): void {
  heading.target.x = target.x;
  heading.target.z = target.z;
  heading.speed = speed;
  heading.speedThere = speedThere;
  heading.acceleration = Math.max(findAcceleration(world, character), 1);
  steerTowards(world, character, heading);
}
