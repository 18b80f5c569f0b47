import { createPose, mixPoses, rotateVec3, toLocal, toWorld } from "../../base/pose.ts";
import {
  addVec3,
  clearBox,
  copyVec3,
  dot,
  emptyBox,
  growBox,
  isZeroVec3,
  padBox,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { findBodies } from "../../character/crowd/bodies.ts";
import { capsuleOf, findBodiesNear } from "../../character/crowd/cast.ts";
import { rideTogether } from "../../character/mounts/saddle.ts";
import type { Stage } from "../../character/stage.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { castAtCapsule, touchCapsule } from "../../collision/cast/capsule.ts";
import { castAtScene } from "../../collision/cast/cast.ts";
import { fromCastFrame, setCastUp, toCastFrame } from "../../collision/cast/frame.ts";
import { aimCast, createCast, createImpact, NO_MESH, NO_TRIANGLE, ON_SURFACE } from "../../collision/cast/path.ts";
import { createContact } from "../../collision/closest.ts";
import { type Mesh, type MeshMotion, surfaceAt } from "../../collision/mesh.ts";
import { findMovingMeshes } from "../../collision/scene.ts";
import { type Contacts, createContacts, slideOnPlane, touchesCharacter } from "./contacts.ts";
import type { Projectile } from "./projectile.ts";

/** A straight piece of a projectile's path, and the shares of the tick at which it begins and ends. */
interface Stretch {
  readonly move: Vec3;
  /** Against the pull of gravity there. */
  readonly up: Vec3;
  from: number;
  to: number;
  meetsCharacters: boolean;
}

/** The first thing in the way of a stretch. */
export interface Obstacle {
  /** How much of the stretch comes before it, from 0 to 1. */
  share: number;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly finalNormal: Vec3;
  /** How the surface itself moves there, in metres per second. */
  readonly velocity: Vec3;
  friction: number;
  mesh: number;
  triangle: number;
  /** An id, or 0. */
  character: number;
}

/** `findObstacle` reads the first two, and writes the rest. */
export interface Sweep {
  readonly stretch: Stretch;
  readonly contacts: Contacts;
  readonly obstacle: Obstacle;
  /** Set whenever a character is near a stretch, and never cleared here. */
  hasPassedCharacter: boolean;
}

/** Metres of a tick's relative move that are only rounding. */
const STILL = 1e-9;
/** Metres. A projectile this deep in a character was launched there or passed over, and is not pushed by it. */
const SUNK = 1e-3;
const NOBODY: readonly number[] = [];
const cast = createCast();
const impact = createImpact();
const box = emptyBox();
const pose = createPose();
const end = vec3();
const relative = vec3();
const local = vec3();
const belt = vec3();
const walked = vec3();
const contact = createContact();

export function createSweep(): Sweep {
  return {
    stretch: { move: vec3(), up: vec3(0, 1, 0), from: 0, to: 0, meetsCharacters: true },
    contacts: createContacts(),
    obstacle: {
      share: 1,
      point: vec3(),
      normal: vec3(),
      finalNormal: vec3(),
      velocity: vec3(),
      friction: 1,
      mesh: NO_MESH,
      triangle: NO_TRIANGLE,
      character: 0,
    },
    hasPassedCharacter: false,
  };
}

/** Points the cast along `relative`, as far as the first obstacle so far. */
function aimRelative(obstacle: Obstacle): void {
  aimCast(cast, relative);
  cast.maxDistance = Math.sqrt(dot(relative, relative)) * obstacle.share;
}

function takeImpact(obstacle: Obstacle, character: number): void {
  obstacle.share = impact.distance / Math.sqrt(dot(relative, relative));
  obstacle.mesh = impact.mesh;
  obstacle.triangle = impact.triangle;
  obstacle.character = character;
  copyVec3(obstacle.point, impact.point);
  copyVec3(obstacle.normal, impact.normal);
  copyVec3(obstacle.finalNormal, impact.normal);
}

/** One-way floors are solid from the side that `stretch.up` points to. */
function castAtMeshes({ stretch, obstacle }: Sweep, { scene }: Stage, only: Mesh | "still"): void {
  if (isZeroVec3(relative)) return;
  aimRelative(obstacle);
  cast.only = only;
  if (stretch.up.y !== 1) {
    setCastUp(cast, stretch.up);
    toCastFrame(cast.centre, cast);
    toCastFrame(cast.direction, cast);
  }
  if (castAtScene(impact, scene, cast)) {
    fromCastFrame(impact, cast);
    takeImpact(obstacle, 0);
  }
  cast.frame = null;
  cast.only = null;
}

/** Sweeps as a character sees it, who went straight from where it began the tick. A teleport is no such move. */
function sweepCharacter(
  { stretch, obstacle }: Sweep,
  { tickRate }: Stage,
  projectile: Projectile,
  character: Character,
): void {
  const { position } = projectile.state;
  const capsule = capsuleOf(character);
  subtractVec3(walked, character.state.position, character.view.position);
  cast.centre.x = position.x + walked.x * (1 - stretch.from);
  cast.centre.y = position.y + walked.y * (1 - stretch.from);
  cast.centre.z = position.z + walked.z * (1 - stretch.from);
  contact.depth = SUNK;
  const isSunk = !projectile.settings.removeOnHit && touchCapsule(contact, cast, capsule);
  const span = isSunk ? 0 : stretch.to - stretch.from;
  relative.x = stretch.move.x - walked.x * span;
  relative.y = stretch.move.y - walked.y * span;
  relative.z = stretch.move.z - walked.z * span;
  if (dot(relative, relative) < STILL * STILL) return;

  aimRelative(obstacle);
  impact.distance = cast.maxDistance;
  impact.mesh = obstacle.mesh;
  if (!castAtCapsule(impact, cast, capsule)) return;
  takeImpact(obstacle, character.id);
  const { point, velocity } = obstacle;
  const left = 1 - stretch.from - span * obstacle.share;
  const rate = isSunk ? 0 : tickRate;
  point.x -= walked.x * left;
  point.y -= walked.y * left;
  point.z -= walked.z * left;
  velocity.x = walked.x * rate;
  velocity.y = walked.y * rate;
  velocity.z = walked.z * rate;
}

function canHit(world: Stage, { owner }: Projectile, character: Character): boolean {
  return (
    character !== owner && character.state.hold !== "unplaced" && !(owner && rideTogether(world, owner, character))
  );
}

/**
 * Brings `state.sunkIn` up to date. If a character is new to that list, it returns true, with the first such in
 * `obstacle` and the way out of it in `stretch`.
 */
export function updateSunkIn({ stretch, obstacle }: Sweep, world: Stage, projectile: Projectile): boolean {
  const { position, sunkIn } = projectile.state;
  const before = sunkIn.length > 0 ? sunkIn.splice(0) : NOBODY;
  const bodies = findBodies(world);
  copyVec3(cast.centre, position);
  cast.radius = projectile.settings.radius;
  obstacle.character = 0;
  for (let i = 0, count = findBodiesNear(bodies, cast); i < count; i++) {
    const { character } = bodies.near[i];
    contact.depth = SUNK;
    if (!canHit(world, projectile, character) || !touchCapsule(contact, cast, capsuleOf(character))) continue;
    sunkIn.push(character.id);
    if (obstacle.character !== 0 || before.includes(character.id)) continue;
    obstacle.character = character.id;
    obstacle.mesh = NO_MESH;
    obstacle.triangle = NO_TRIANGLE;
    copyVec3(obstacle.point, contact.point);
    copyVec3(obstacle.normal, contact.normal);
    scaleVec3(stretch.move, contact.normal, contact.depth);
  }
  return obstacle.character !== 0;
}

function sweepCharacters(sweep: Sweep, world: Stage, projectile: Projectile): void {
  const bodies = findBodies(world);
  // Backward, so that a tie goes to the lowest id.
  for (let i = findInIndex(bodies, box) - 1; i >= 0; i--) {
    const { character } = bodies.near[i];
    if (!canHit(world, projectile, character)) continue;
    sweep.hasPassedCharacter = true;
    // A capsule is convex, so a slide along it cannot meet it again.
    if (!touchesCharacter(sweep.contacts, character.id)) sweepCharacter(sweep, world, projectile, character);
  }
}

/** Sweeps as the mesh sees it, so that two things that cross within a tick still meet. */
function sweepMoving(sweep: Sweep, world: Stage, projectile: Projectile, mesh: Mesh, { from, to }: MeshMotion): void {
  const { stretch, contacts } = sweep;
  toWorld(cast.centre, toLocal(local, projectile.state.position, mixPoses(pose, from, to, stretch.from)), to);
  toWorld(relative, toLocal(local, end, mixPoses(pose, from, to, stretch.to)), to);
  subtractVec3(relative, relative, cast.centre);
  // A turning surface curves into a straight slide along it. That sliver of overlap is undone after the tick.
  for (let i = 0; i < contacts.count; i++) {
    if (contacts.items[i].mesh === mesh.id) slideOnPlane(relative, relative, contacts.items[i].finalNormal);
  }
  castAtMeshes(sweep, world, mesh);
}

/** Sweeps against the moving meshes and characters that are near the stretch. */
function sweepMovers(sweep: Sweep, world: Stage, projectile: Projectile): void {
  const { stretch } = sweep;
  const { scene } = world;
  const { position } = projectile.state;
  const { radius, layers } = projectile.settings;
  growBox(clearBox(box), position);
  growBox(box, addVec3(end, position, stretch.move));
  padBox(box, box, radius + ON_SURFACE);
  for (let i = 0, count = findMovingMeshes(scene, box); i < count; i++) {
    const mesh = scene.moving.near[i];
    if (mesh.motion && mesh.layers & layers) sweepMoving(sweep, world, projectile, mesh, mesh.motion);
  }
  if (stretch.meetsCharacters) sweepCharacters(sweep, world, projectile);
}

/** Takes the obstacle from a moving mesh's pose at the end of the tick back to the moment of the hit. */
function rewindObstacle({ stretch, obstacle }: Sweep, { tickRate }: Stage, { from, to }: MeshMotion): void {
  const { point, normal, velocity } = obstacle;
  mixPoses(pose, from, to, stretch.from + (stretch.to - stretch.from) * obstacle.share);
  toLocal(local, point, to);
  subtractVec3(velocity, point, toWorld(velocity, local, from));
  velocity.x *= tickRate;
  velocity.y *= tickRate;
  velocity.z *= tickRate;
  toWorld(point, local, pose);
  rotateVec3(normal, rotateVec3(normal, normal, to.rotation, -1), pose.rotation);
  rotateVec3(belt, belt, pose.rotation);
}

function readSurface(sweep: Sweep, world: Stage): void {
  const { obstacle } = sweep;
  const { velocity, normal } = obstacle;
  const mesh = world.scene.byId.get(obstacle.mesh);
  if (!mesh) {
    // With grip, a character would dribble along whatever it walked into.
    obstacle.friction = isZeroVec3(velocity) ? 1 : 0;
    return;
  }
  zeroVec3(velocity);
  const surface = surfaceAt(mesh, obstacle.triangle);
  obstacle.friction = surface.friction;
  copyVec3(belt, surface.conveyor);
  if (mesh.motion) rewindObstacle(sweep, world, mesh.motion);
  else if (mesh.pose) rotateVec3(belt, belt, mesh.pose.rotation);
  const across = dot(belt, normal);
  velocity.x += belt.x - normal.x * across;
  velocity.y += belt.y - normal.y * across;
  velocity.z += belt.z - normal.z * across;
}

/** Whether anything is in the way of `stretch`. If so, it is in `obstacle`. */
export function findObstacle(sweep: Sweep, world: Stage, projectile: Projectile): boolean {
  const { stretch, obstacle } = sweep;
  const { position } = projectile.state;
  const { radius, layers } = projectile.settings;
  obstacle.share = 1;
  obstacle.mesh = NO_MESH;
  obstacle.character = 0;
  cast.radius = radius;
  cast.layers = layers;
  copyVec3(cast.centre, position);
  copyVec3(relative, stretch.move);
  castAtMeshes(sweep, world, "still");
  if (world.scene.moving.items.length > 0 || world.characters.length > 0) sweepMovers(sweep, world, projectile);
  if (obstacle.mesh === NO_MESH && obstacle.character === 0) return false;
  readSurface(sweep, world);
  return true;
}
