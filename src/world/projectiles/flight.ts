import {
  addScaled,
  addVec3,
  copyVec3,
  dot,
  isZeroVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import type { Support } from "../../character/character.ts";
import { deriveSupport } from "../../character/phases/commit.ts";
import { DEFAULT_SETTINGS, findSlopeLimit } from "../../character/settings.ts";
import type { Stage } from "../../character/stage.ts";
import { type Capsule, createContact } from "../../collision/closest.ts";
import { overlapScene } from "../../collision/overlap.ts";
import { unburySphere } from "./buried.ts";
import {
  addContact,
  dropCharacterContacts,
  dropContactsLeft,
  LEANING,
  outrunContacts,
  slideOnContacts,
} from "./contacts.ts";
import { findFall } from "./fall.ts";
import type { Projectile } from "./projectile.ts";
import { createSweep, findObstacle, type Obstacle, updateSunkIn } from "./sweep.ts";

// A tick is flown as straight sweeps between points of the exact parabola. Near a surface the sweeps end on the beats
// of a fast clock of their own, and time left after a hit is still flown, so the path is the same at any rate.

/** Seconds of free flight in one sweep. At a gravity of 20, the sweep is within a millimetre of the parabola. */
const FLIGHT_TIME = 1 / 60;
/** Sweeps a second near a surface. The usual tick rates divide it, and so share its beats. */
const BEAT_RATE = 240;
/** A bounce that gravity would stop within this many seconds is not made, so bouncing ends. */
const SHORTEST_RISE = 0.025;
/** After this many hits in a row, the projectile is pinched and loses the rest of that sweep. */
const MAX_HITS = 16;
/** After this many, one that a surface is closing on stops bouncing, so that it is either squeezed out or crushed. */
const MAX_RATTLES = 8;
const MAX_PUSHES = 3;
/** Metres below a projectile within which a surface holds it. */
const PROBE = 1e-3;
const ROUNDING = 1e-9;
const WALKABLE = /* @__PURE__ */ findSlopeLimit(DEFAULT_SETTINGS);

type Report<In extends Stage> = (world: In, projectile: Projectile, obstacle: Readonly<Obstacle>) => void;

const sweep = createSweep();
const { stretch, contacts, obstacle } = sweep;
/** The sweep being flown. */
const leg = {
  seconds: 0,
  /** Something is in the way in this tick, so each sweep lasts one beat. */
  isNear: false,
  acceleration: vec3(),
  /** The acceleration of gravity alone, and its strength. */
  fall: vec3(),
  gravity: 0,
  /** The velocity and friction of the surface that it slides on. */
  carry: vec3(),
  friction: 1,
  /** What two or more surfaces together push back with. */
  reaction: vec3(),
  /** Metres per second at which it met the obstacle. */
  closing: 0,
  /** How many hits it has had, and whether any was by a surface that came at it. */
  hits: 0,
  isPressed: false,
};
const slip = vec3();
const midway = vec3();
/** The ground as `deriveSupport` wants it, which reads only how far its normal is along up. */
const ground = { hasPlane: true, normal: vec3() };
const sphere: Capsule = { centre: vec3(), span: 0, radius: 0 };
const overlap = createContact();

/** Changes the leg's acceleration and the projectile's velocity to those of sliding on its contacts. */
function planSlide({ tickRate }: Stage, { state, settings }: Projectile): void {
  const { acceleration, carry, reaction } = leg;
  copyVec3(reaction, acceleration);
  slideOnContacts(contacts, slip);
  slideOnContacts(contacts, acceleration);
  subtractVec3(reaction, acceleration, reaction);
  const grip = settings.friction * leg.friction * Math.sqrt(dot(reaction, reaction));
  const isCarried = !isZeroVec3(carry);

  // A platform's velocity changes once a tick, so friction is given a tick to match it.
  const window = isCarried ? 1 / tickRate : leg.seconds;
  const x = slip.x / window + acceleration.x;
  const y = slip.y / window + acceleration.y;
  const z = slip.z / window + acceleration.z;
  const pull = Math.sqrt(x * x + y * y + z * z);
  if (pull <= grip) {
    zeroVec3(slip);
    zeroVec3(acceleration);
    if (!isCarried) leg.seconds = (1 - stretch.from) / tickRate;
  } else {
    acceleration.x -= (x * grip) / pull;
    acceleration.y -= (y * grip) / pull;
    acceleration.z -= (z * grip) / pull;
  }
  addVec3(state.velocity, slip, carry);
  if (contacts.count === 1) zeroVec3(reaction);
}

function feelGravity(world: Stage, projectile: Projectile, point: Readonly<Vec3>): void {
  const { up, acceleration, strength } = findFall(world, projectile, point);
  copyVec3(stretch.up, up);
  copyVec3(leg.fall, acceleration);
  leg.gravity = strength;
}

function planLeg(world: Stage, projectile: Projectile): void {
  const { position, velocity } = projectile.state;
  const { acceleration } = leg;
  zeroVec3(leg.reaction);
  const now = stretch.from / world.tickRate;
  const nextBeat = (Math.floor(now * BEAT_RATE + ROUNDING) + 1) / BEAT_RATE;
  leg.seconds = Math.min(1 / world.tickRate - now, leg.isNear ? nextBeat - now : FLIGHT_TIME);
  if (world.findPull !== null) {
    // With gravity as it is half way along, an orbit neither gains nor loses energy.
    midway.x = position.x + (velocity.x * leg.seconds) / 2;
    midway.y = position.y + (velocity.y * leg.seconds) / 2;
    midway.z = position.z + (velocity.z * leg.seconds) / 2;
    feelGravity(world, projectile, midway);
  }
  copyVec3(acceleration, leg.fall);
  dropContactsLeft(contacts, subtractVec3(slip, velocity, leg.carry));
  if (contacts.count > 0) planSlide(world, projectile);

  const { seconds } = leg;
  stretch.to = stretch.from + seconds * world.tickRate;
  stretch.move.x = (velocity.x + (acceleration.x * seconds) / 2) * seconds;
  stretch.move.y = (velocity.y + (acceleration.y * seconds) / 2) * seconds;
  stretch.move.z = (velocity.z + (acceleration.z * seconds) / 2) * seconds;
}

function moveToObstacle(position: Vec3): void {
  position.x += stretch.move.x * obstacle.share;
  position.y += stretch.move.y * obstacle.share;
  position.z += stretch.move.z * obstacle.share;
}

function flyLeg({ state }: Projectile): void {
  const seconds = leg.seconds * obstacle.share;
  moveToObstacle(state.position);
  state.velocity.x += leg.acceleration.x * seconds;
  state.velocity.y += leg.acceleration.y * seconds;
  state.velocity.z += leg.acceleration.z * seconds;
  stretch.from += (stretch.to - stretch.from) * obstacle.share;
}

/** Takes the speed of the hit from the height fallen, not from the time, so that no bounce gains or loses energy. */
function measureClosing({ state }: Projectile): void {
  const { normal, share } = obstacle;
  const speed = dot(subtractVec3(slip, state.velocity, obstacle.velocity), normal);
  const pull = dot(leg.acceleration, normal);
  const travel = (speed + (pull * leg.seconds) / 2) * leg.seconds * share;
  leg.closing = Math.sqrt(Math.max(0, speed * speed + 2 * pull * travel));
}

/** Returns false if meshes crush it. */
function leanOnObstacle(): boolean {
  // A wall beside a lift does not change what carries the projectile.
  const push = dot(subtractVec3(slip, obstacle.velocity, leg.carry), obstacle.normal);
  if (contacts.count === 0 || Math.abs(push) > LEANING) {
    copyVec3(leg.carry, obstacle.velocity);
    leg.friction = obstacle.friction;
  }
  addContact(contacts, obstacle);
  if (outrunContacts(contacts, leg.carry)) return true;
  // A character would destroy a ball by walking it into a wall, so it passes over one that has nowhere to go.
  stretch.meetsCharacters = false;
  return dropCharacterContacts(contacts);
}

/** Returns false if meshes crush it. */
function rebound({ state, settings }: Projectile): boolean {
  const { velocity } = state;
  const { normal } = obstacle;
  leg.isPressed ||= dot(obstacle.velocity, normal) > LEANING;
  const bounce = leg.isPressed && leg.hits >= MAX_RATTLES ? 0 : leg.closing * settings.restitution;
  const bounces = bounce > LEANING + leg.gravity * SHORTEST_RISE;
  const change = (bounces ? bounce : 0) - dot(subtractVec3(slip, velocity, obstacle.velocity), normal);
  velocity.x += normal.x * change;
  velocity.y += normal.y * change;
  velocity.z += normal.z * change;
  if (bounces) contacts.count = 0;
  return bounces || leanOnObstacle();
}

function beginSweep({ settings }: Projectile, from: number): void {
  contacts.count = 0;
  leg.hits = 0;
  leg.isPressed = false;
  stretch.from = from;
  stretch.meetsCharacters = settings.hitsCharacters;
}

/** Whether meeting the obstacle is worth an event. The small drops of a slide over uneven ground are not. */
function isBlow({ state, settings }: Projectile, isFirst: boolean): boolean {
  if (settings.removeOnHit) return true;
  const isArriving = isFirst && state.support === "air";
  return leg.closing > LEANING + (isArriving ? 0 : leg.gravity * SHORTEST_RISE);
}

/**
 * Flies a projectile through one tick. `report` is called at each hit, before the bounce.
 * Returns false if a hit or a crush ended the flight.
 */
export function flyProjectile<In extends Stage>(world: In, projectile: Projectile, report: Report<In>): boolean {
  let hasMetCharacter = false;
  sweep.hasPassedCharacter = false;
  beginSweep(projectile, 0);
  if (world.findPull === null) feelGravity(world, projectile, projectile.state.position);
  leg.isNear = projectile.state.support !== "air";
  for (let isFirst = true; stretch.from < 1 - ROUNDING; ) {
    planLeg(world, projectile);
    const isBlocked = findObstacle(sweep, world, projectile);
    if (isBlocked && !leg.isNear) {
      leg.isNear = true;
      continue;
    }
    if (isBlocked) measureClosing(projectile);
    flyLeg(projectile);
    if (isBlocked) {
      const isReported = isBlow(projectile, isFirst);
      if (isReported) report(world, projectile, obstacle);
      if (projectile.settings.removeOnHit || !rebound(projectile)) return false;
      isFirst = false;
      hasMetCharacter ||= obstacle.character !== 0 && (isReported || !isZeroVec3(obstacle.velocity));
      if (++leg.hits < MAX_HITS) continue;
    }
    beginSweep(projectile, stretch.to);
  }
  const mayBeSunk = sweep.hasPassedCharacter || projectile.state.sunkIn.length > 0;
  // One that struck a character, or was pushed by it, and is inside it all the same had nowhere to go, and was passed over.
  return !mayBeSunk || !updateSunkIn(sweep, world, projectile) || hasMetCharacter || emerge(world, projectile, report);
}

/** No sweep meets a character that stands up, grows or is put round a projectile. Returns false if that hit ends it. */
function emerge<In extends Stage>(world: In, projectile: Projectile, report: Report<In>): boolean {
  report(world, projectile, obstacle);
  if (projectile.settings.removeOnHit) return false;
  holdTimeStill(projectile);
  findObstacle(sweep, world, projectile);
  moveToObstacle(projectile.state.position);
  return true;
}

/** Notes whom a new projectile is launched inside, so that it can leave them with no hit. */
export function noteLaunch(world: Stage, projectile: Projectile): void {
  if (projectile.settings.hitsCharacters) updateSunkIn(sweep, world, projectile);
}

function holdTimeStill(projectile: Projectile): void {
  beginSweep(projectile, 1);
  stretch.to = 1;
}

/** Pushes a projectile out of what it was launched in, or what turned into it, but never through anything else. */
export function freeProjectile(world: Stage, projectile: Projectile): void {
  const { state, settings } = projectile;
  holdTimeStill(projectile);
  sphere.radius = settings.radius;
  for (let push = 0; push < MAX_PUSHES; push++) {
    copyVec3(sphere.centre, state.position);
    if (!overlapScene(overlap, world.scene, sphere, settings.layers)) return;
    if (unburySphere(world, projectile, sphere, overlap)) {
      copyVec3(state.position, sphere.centre);
      continue;
    }
    stretch.move.x = overlap.normal.x * overlap.depth;
    stretch.move.y = overlap.normal.y * overlap.depth;
    stretch.move.z = overlap.normal.z * overlap.depth;
    findObstacle(sweep, world, projectile);
    moveToObstacle(state.position);
  }
}

/** What is under a projectile that was just flown. Faces that share its weight count as one. */
export function findSupport(world: Stage, projectile: Projectile): Support {
  const { reaction } = leg;
  const { up } = stretch;
  if (world.findPull !== null) feelGravity(world, projectile, projectile.state.position);
  holdTimeStill(projectile);
  zeroVec3(stretch.move);
  addScaled(stretch.move, stretch.move, up, -PROBE);
  if (!findObstacle(sweep, world, projectile)) return "air";
  const length = Math.sqrt(dot(reaction, reaction));
  const flatness = dot(obstacle.normal, up);
  ground.normal.y = dot(reaction, up) <= flatness * length ? flatness : dot(reaction, up) / length;
  return deriveSupport(ground, WALKABLE);
}
