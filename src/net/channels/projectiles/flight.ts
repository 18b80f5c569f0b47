// A player's own projectile, which its client flies from the launch on, and keeps to the path that the host reports.
// It raises no events: a hit that was only predicted could not be taken back.

import { isSoundVec3 } from "../../../base/check.ts";
import {
  addVec3,
  copyVec3,
  distance,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../../base/vector.ts";
import { findPart } from "../../../world/part.ts";
import { noteLaunch } from "../../../world/projectiles/flight.ts";
import { createProjectile, type Projectile } from "../../../world/projectiles/projectile.ts";
import { stepProjectile } from "../../../world/projectiles/projectiles.ts";
import type { Obstacle } from "../../../world/projectiles/sweep.ts";
import { REGIONS } from "../../../world/regions/part.ts";
import type { World } from "../../../world/world.ts";
import { FADE_RATE } from "../../client/fade.ts";
import type { Waypoint } from "./wire.ts";

export interface Flight {
  /** The game's handle, which is shown at the body plus the shift. */
  readonly projectile: Projectile;
  /** Its `state.ticks` is a clock of its own, so a launch that moves to another tick does not move it. */
  readonly body: Projectile;
  readonly shift: Vec3;
  /** Where the body was after each of its last ticks, newest last. */
  readonly path: Vec3[];
  /** One that struck something which moves waits there, until the host says whether it did. */
  hasEnded: boolean;
  /** Its time ran out or it struck the level, which the host will hardly deny. */
  isSpent: boolean;
  /** It has been shown where it was spent, and would now hang there for a round trip. */
  isHidden: boolean;
}

/** Seconds of path that are kept, which covers the longest round trip. */
const HISTORY = 8;
/** Metres between the host's path and the client's that rounding explains. */
const TOLERANCE = 1e-3;
/** A shift fades no faster than this share of the body's speed, so that it never seems to leap or turn back. */
const FADE_SHARE = 0.25;
/** Metres per second at which it may fade however slow the body. */
const MIN_FADE = 2;
/** Seconds by which a corrected flight may outlast one that was spent, and not be shown again. */
const LEEWAY = 0.1;

export function createFlight(world: World, projectile: Projectile): Flight {
  const { id, settings, owner, state } = projectile;
  const body = createProjectile("stepClient", id, {
    ...settings,
    position: state.position,
    velocity: state.velocity,
    owner,
  });
  noteLaunch(world, body);
  return { projectile, body, shift: vec3(), path: [], hasEnded: false, isSpent: false, isHidden: false };
}

function stepBody(world: World, flight: Flight): void {
  const { body, path } = flight;
  const { position } = body.state;
  let hasHitLevel = false;
  const noteHit = (_: World, __: Projectile, { mesh }: Readonly<Obstacle>): void => {
    hasHitLevel = world.meshes.get(mesh)?.motion === null;
  };
  const cause = stepProjectile(world, body, noteHit, findPart(world, REGIONS));
  flight.hasEnded = cause !== null;
  flight.isSpent = cause === "hit" ? hasHitLevel : flight.hasEnded;
  if (!isSoundVec3(position)) copyVec3(position, body.previous);
  if (path.push(copyVec3(vec3(), position)) > HISTORY * world.tickRate) path.shift();
}

/** The host had it at `waypoint` and `velocity` after `age` ticks. If the client did not, it flies again from there. */
export function correctFlight(world: World, flight: Flight, age: number, waypoint: Waypoint, velocity: Vec3): void {
  const { body, path, shift } = flight;
  const { state } = body;
  const { scene } = world;
  const ahead = state.ticks - age;
  path.splice(0, path.length - 1 - ahead);
  const isPast = ahead >= Number(flight.hasEnded) && path.length === ahead + 1;
  if (isPast && distance(path[0], waypoint.position) < TOLERANCE) return;

  addVec3(shift, shift, state.position);
  copyVec3(state.position, waypoint.position);
  copyVec3(state.velocity, velocity);
  Object.assign(state, { support: waypoint.support, ticks: age });
  noteLaunch(world, body);
  path.length = 0;
  const ticks = Math.min(ahead + (flight.isHidden ? LEEWAY * world.tickRate : 0), HISTORY * world.tickRate);
  flight.hasEnded = flight.isSpent = false;
  for (let i = 1; i <= ticks && !flight.hasEnded; i++) {
    scene.tick = Math.min(waypoint.tick + i, world.tick);
    stepBody(world, flight);
  }
  scene.tick = world.tick;
  subtractVec3(shift, shift, state.position);
}

/** Moves it on by one tick. */
export function fly(world: World, flight: Flight): void {
  const { projectile, body, shift } = flight;
  const { state } = projectile;
  flight.isHidden = flight.isSpent;
  if (!flight.hasEnded) stepBody(world, flight);
  const size = lengthOf(shift);
  const fading = Math.min(size * FADE_RATE, Math.max(MIN_FADE, FADE_SHARE * lengthOf(body.state.velocity)));
  if (size > 0) scaleVec3(shift, shift, Math.max(0, 1 - fading / world.tickRate / size));
  copyVec3(projectile.previous, state.position);
  addVec3(state.position, body.state.position, shift);
  copyVec3(state.velocity, body.state.velocity);
  state.support = body.state.support;
  state.ticks = body.state.ticks;
}
