// The body turns about its lower sphere, so this rolls that sphere over the level and points the up away from it.
import {
  type CastHit,
  type Character,
  castRay,
  cos,
  defineFeature,
  getModeTraits,
  type Overlap,
  overlapSphere,
  type Step,
  type Vec3,
} from "../index.ts";
import {
  addScaled,
  copyVec3,
  dot,
  findFeet,
  flatten,
  isZeroVec3,
  lengthOf,
  listWalls,
  scaleVec3,
  subtractVec3,
  vec3,
  zeroVec3,
} from "../kit/index.ts";

const INPUT = { letGo: false };

const SETTINGS = {
  /** False leaves its up to gravity, as holding `letGo` does. */
  walksOnWalls: true,
  /** Seconds off the ground after which it lets go. */
  wallWalkAirTime: 1.2,
};

const STATE = {
  /** The up that it wants, or zero when it has let go. */
  up: { x: 0, y: 0, z: 0 },
  /** Seconds since it last stood. */
  airTime: 0,
  /** Seconds left in which to turn on to a wall, whatever is underfoot. */
  turnTime: 0,
  /** It is going round an outer edge. */
  isRounding: false,
};

type WalkStep = Step<typeof INPUT, typeof SETTINGS>;
type WalkState = typeof STATE;

/** The up closes on the ground's normal over about this many metres or seconds, which smooths out facets. */
const FOLLOW_DISTANCE = 0.6;
const FOLLOW_TIME = 0.2;
/** Radians within which it takes the ground's normal outright, and within which it counts as having it. */
const NEAR = 2e-3;
const SAME = 1e-6;
/** The cosine of 55 degrees: a wall that is met more aslant than that is being walked along. */
const MIN_HEADING = 0.57;
/** Seconds after which a turn that finds no room is given up. */
const MAX_TURN_TIME = 1.5;
/** The share of `tiltSpeed` at which it goes round an edge, so that its up is never left behind. */
const ROUNDING_PACE = 0.9;
/** Radii under the sphere's centre from which its footing is sought, so that a wall beside it is never nearer. */
const FOOTING_DEPTH = 0.25;
/** Metres per second away from the ground, over which it has jumped or been thrown. */
const LEAVING = 0.01;

const centre = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const contact = /* @__PURE__ */ vec3();
const ray = { maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };
const ball = { radius: 0, layers: 0 };
/** The last slope limit that was asked about. */
const slope = { degrees: 0, cosine: 1 };
const hit: Partial<CastHit> = {};
const overlap: Partial<Overlap> = {};

function isOn({ input, state, settings }: Character<typeof INPUT, typeof SETTINGS>): boolean {
  return settings.walksOnWalls && !input.letGo && state.hold !== "attached";
}

function letGo(own: WalkState): void {
  zeroVec3(own.up);
  own.airTime = 0;
  own.turnTime = 0;
  own.isRounding = false;
}

/** About the radians between two directions of length 1. */
function measureTurn(from: Readonly<Vec3>, to: Readonly<Vec3>): number {
  return lengthOf(subtractVec3(way, to, from));
}

function findCentre(step: WalkStep): Vec3 {
  return addScaled(centre, findFeet(centre, step), step.up, step.character.settings.radius);
}

/** The normal of the face within `ray.maxDistance` of `centre` that lies against `outward`. */
function findFace({ world, character, up }: WalkStep, outward: Readonly<Vec3>): Vec3 | null {
  ray.layers = character.settings.collidesWith;
  copyVec3(ray.up, up);
  const face = castRay(world, centre, scaleVec3(way, outward, -1), ray, hit);
  // A mesh that was kept here would outlive its world.
  hit.mesh = null;
  return face?.normal ?? null;
}

/** The direction to `centre` from the nearest point of the level that is under it. */
function findContact({ world, character: { settings }, up }: WalkStep, extra: number): Vec3 | null {
  ball.radius = 2 * settings.radius + extra;
  ball.layers = settings.collidesWith;
  const nearest = overlapSphere(world, addScaled(way, centre, up, -FOOTING_DEPTH * settings.radius), ball, overlap);
  overlap.mesh = null;
  if (!nearest || dot(subtractVec3(contact, centre, nearest.point), up) <= 0) return null;
  return scaleVec3(contact, contact, 1 / lengthOf(contact));
}

/** Starts the turn on to a wall that it walks or jumps at. A step does not stop the body, so it is no wall. */
function turnToWall(step: WalkStep, own: WalkState): boolean {
  const { character, up } = step;
  const walls = listWalls(step);
  for (let i = 0; i < walls.length; i++) {
    const { normal } = walls[i];
    const size = lengthOf(flatten(way, normal, up)) * lengthOf(flatten(contact, character.input.move, up));
    if (size < NEAR || -dot(way, contact) <= MIN_HEADING * size) continue;
    // What stops only the head, as a beam does, has nothing to stand on.
    findCentre(step);
    ray.maxDistance = character.state.height;
    const face = findFace(step, normal);
    if (!face || dot(face, normal) < MIN_HEADING) continue;
    copyVec3(own.up, face);
    own.turnTime = MAX_TURN_TIME;
    own.airTime = 0;
    own.isRounding = false;
    return true;
  }
  return false;
}

/** Takes the velocity round an edge. Left along the face behind, it would throw a fast body off. */
function turnVelocity({ character: { state }, up }: WalkStep, outward: Readonly<Vec3>): void {
  const { velocity } = state;
  const speed = lengthOf(flatten(velocity, velocity, up));
  const left = lengthOf(flatten(velocity, velocity, outward));
  if (left > 0) scaleVec3(velocity, velocity, speed / left);
}

/** Keeps the up pointing away from the edge, until the sphere is on a face again. */
function followEdge(step: WalkStep, own: WalkState): void {
  findCentre(step);
  const outward = findContact(step, 0);
  ray.maxDistance = 2 * step.character.settings.radius;
  const face = outward && findFace(step, outward);
  own.isRounding = outward !== null && (!face || measureTurn(face, outward) > NEAR);
  if (!outward || measureTurn(own.up, outward) < SAME) return;
  copyVec3(own.up, outward);
  if (keepsFooting(step, own)) turnVelocity(step, outward);
}

function followFace({ character: { state }, up, seconds }: WalkStep, own: WalkState): void {
  const { groundNormal, speed } = state;
  if (measureTurn(own.up, groundNormal) < SAME) return;
  const isNear = measureTurn(up, groundNormal) < NEAR;
  const rate = seconds * (speed / FOLLOW_DISTANCE + 1 / FOLLOW_TIME);
  addScaled(own.up, up, way, isNear ? 1 : Math.min(1, rate));
  scaleVec3(own.up, own.up, 1 / lengthOf(own.up));
}

function chooseUp(step: WalkStep, own: WalkState): void {
  const { character, seconds } = step;
  const { state, settings } = character;
  const { isOnFoot, climbs, mantles } = getModeTraits(character);
  own.turnTime = measureTurn(step.up, own.up) < SAME ? 0 : Math.max(0, own.turnTime - seconds);
  if (own.turnTime > 0 || (isOnFoot && turnToWall(step, own)) || climbs || mantles) return;
  if (state.support === "ground") {
    own.airTime = 0;
    if (own.isRounding) followEdge(step, own);
    else followFace(step, own);
  } else if (!isZeroVec3(own.up)) {
    own.isRounding = false;
    own.airTime += seconds;
    if (own.airTime > settings.wallWalkAirTime) letGo(own);
  }
}

function keepsFooting({ character: { state }, up }: WalkStep, own: WalkState): boolean {
  const isLeaving = dot(state.velocity, state.groundNormal) > LEAVING && dot(state.velocity, up) > LEAVING;
  return state.support === "ground" && !isLeaving && own.turnTime === 0 && !isZeroVec3(own.up);
}

function hasFloorAtCentre(step: WalkStep): boolean {
  const { radius, stepHeight, maxSlopeDegrees } = step.character.settings;
  if (slope.degrees !== maxSlopeDegrees) slope.cosine = cos((maxSlopeDegrees * Math.PI) / 180);
  slope.degrees = maxSlopeDegrees;
  ray.maxDistance = 1.5 * radius + stepHeight;
  const floor = findFace(step, step.up);
  return floor !== null && dot(floor, step.up) >= slope.cosine;
}

/** Shortens a move that would go over an edge faster than the up can follow. The velocity is kept for the far side. */
function slowAtEdge(step: WalkStep, own: WalkState): void {
  const { displacement, up, seconds, character } = step;
  addScaled(centre, findCentre(step), displacement, 1);
  if (!own.isRounding && hasFloorAtCentre(step)) return;
  const outward = findContact(step, lengthOf(displacement));
  if (!outward) return;
  own.isRounding = true;
  const turn = measureTurn(up, outward);
  const most = ROUNDING_PACE * character.settings.tiltSpeed * seconds;
  if (turn <= most) return;
  // The angle levels off as a move gets longer, so the share is taken of its tangent.
  scaleVec3(displacement, displacement, (most * dot(up, outward)) / lengthOf(flatten(way, outward, up)));
}

/** Makes the up follow the ground: round loops, on to walls and ceilings, and over edges. `input.letGo` drops off. */
export const wallWalk = /* @__PURE__ */ defineFeature({
  name: "wallWalk",
  version: 1,
  priority: 0,
  input: INPUT,
  settings: SETTINGS,
  ranges: { wallWalkAirTime: [0, Infinity] },
  state: STATE,

  start(step, own): void {
    if (step.isRemote || step.character.state.hold === "frozen") return;
    if (isOn(step.character)) chooseUp(step, own);
    else letGo(own);
    if (!isZeroVec3(own.up)) copyVec3(step.wantedUp, own.up);
  },

  move(step, own): void {
    if (keepsFooting(step, own) && !isZeroVec3(step.displacement)) slowAtEdge(step, own);
  },

  finish(step, own): void {
    if (step.seconds === 0) letGo(own);
  },

  isIdle(character, own): boolean {
    const { up, groundNormal } = character.state;
    if (!isOn(character)) return isZeroVec3(own.up);
    return own.turnTime === 0 && measureTurn(own.up, own.isRounding ? up : groundNormal) < SAME;
  },
});
