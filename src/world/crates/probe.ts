// What a crate's box meets: along a move, or where it is. All is in world space.

import { compareIds } from "../../base/keys.ts";
import {
  addScaled,
  addVec3,
  copyVec3,
  distance,
  dot,
  emptyBox,
  growBox,
  lengthOf,
  readVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import { findGroundMesh } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { capsuleOf } from "../../character/crowd/cast.ts";
import { addMeshVelocity } from "../../character/riding/mesh-velocity.ts";
import type { Stage } from "../../character/stage.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { BOX_RULES, shapeAsBox } from "../../collision/cast/box.ts";
import { type Corners, createCast, createImpact, GRAZE } from "../../collision/cast/path.ts";
import { createContact, TOUCH } from "../../collision/closest.ts";
import { findPose, type Mesh } from "../../collision/mesh.ts";
import { appendWorldCorners } from "../../collision/posed.ts";
import { findMovingMeshes } from "../../collision/scene.ts";
import { isEnclosed } from "../../collision/shapes/inside.ts";
import { A, B, C, createTriangleList, RECORD, TRIANGLE } from "../../collision/triangle-list.ts";
import type { Crate } from "./crate.ts";
import { findCrateBounds, getBoxPose } from "./set.ts";

/** Metres of air that a crate keeps from what stops it. */
export const SKIN = 0.0005;
/** The least share of a normal that is up, for a crate to rest there: a slope of a little over 45 degrees. */
export const FLOOR_UP = 0.7;
/** Metres of air that it keeps from a character, which is more than the character keeps from it. */
const CHARACTER_SKIN = 0.002;

/** What a probe passes through. */
export interface Filter {
  readonly skips?: (mesh: Mesh) => boolean;
  readonly skipsCharacters?: boolean;
}

/** What stopped a move. */
export interface Block {
  /** The share of the move that is free. */
  readonly share: number;
  /** Of length 1, towards the crate. */
  readonly normal: Vec3;
  /** Null for a character. */
  readonly mesh: Mesh | null;
  readonly triangle: number;
}

/** What is in a crate. */
export interface Intrusion {
  /** Metres that the crate must move along the normal. Infinity if it is wholly inside. */
  readonly depth: number;
  readonly normal: Vec3;
  readonly mesh: Mesh;
}

const cast = /* @__PURE__ */ createCast();
const impact = /* @__PURE__ */ createImpact();
const contact = /* @__PURE__ */ createContact();
const triangles = /* @__PURE__ */ createTriangleList();
const corners: Corners = { a: vec3(), b: vec3(), c: vec3(), normal: vec3() };
const covered = /* @__PURE__ */ emptyBox();
const offset = vec3();
const corner = vec3();
const carry = vec3();
const middle = { centre: cast.centre, span: 0, radius: 0 };

/** Puts the cast's box where the crate's would be at `position`, and makes `covered` hold it. */
function placeBox(crate: Crate, position: Readonly<Vec3>): void {
  subtractVec3(offset, position, crate.state.position);
  addVec3(cast.centre, getBoxPose(crate).position, offset);
  const { min, max } = findCrateBounds(covered, crate, 2 * SKIN);
  addVec3(min, min, offset);
  addVec3(max, max, offset);
}

/** In id order, whichever of them sleep. */
function listMeshes({ scene }: Stage, crate: Crate, { skips }: Filter): Mesh[] {
  const near: Mesh[] = [];
  for (let i = 0, count = findInIndex(scene.still, covered); i < count; i++) near.push(scene.still.near[i]);
  for (let i = 0, count = findMovingMeshes(scene, covered); i < count; i++) near.push(scene.moving.near[i]);
  return near
    .filter((mesh) => mesh !== crate.mesh && mesh.layers & crate.settings.collidesWith && !skips?.(mesh))
    .sort(compareIds);
}

/** Calls `visit` with `corners` holding each triangle of a mesh that may touch `covered`. */
function visitTriangles(mesh: Mesh, visit: (triangle: number) => void): void {
  triangles.end = 0;
  appendWorldCorners(triangles, mesh, covered, findPose(mesh));
  const { data, end } = triangles;
  for (let at = 0; at < end; at += RECORD) {
    subtractVec3(corners.a, readVec3(corners.a, data, at + A), cast.centre);
    subtractVec3(corners.b, readVec3(corners.b, data, at + B), cast.centre);
    subtractVec3(corners.c, readVec3(corners.c, data, at + C), cast.centre);
    visit(data[at + TRIANGLE]);
  }
}

function canMeet(crate: Crate, { state, settings }: Character): boolean {
  return (
    state.hold !== "unplaced" && state.groundMesh !== crate.id && (settings.collidesWith & crate.mesh.layers) !== 0
  );
}

/** Crates move first, so a character is met where its ground is about to take it. */
function meetsCharacter(stage: Stage, character: Character): boolean {
  const { state, settings } = character;
  const reach = cast.radius + impact.distance + state.height + lengthOf(state.groundVelocity) / stage.tickRate;
  if (distance(state.position, cast.centre) > reach + settings.radius) return false;
  const ground = findGroundMesh(stage, character);
  if (ground) {
    zeroVec3(carry);
    addMeshVelocity(carry, stage, ground, state.position);
  } else copyVec3(carry, state.groundVelocity);
  const capsule = capsuleOf(character);
  addScaled(capsule.centre, capsule.centre, carry, 1 / stage.tickRate);
  capsule.radius += CHARACTER_SKIN;
  return BOX_RULES.meetCapsule(impact, cast, capsule);
}

/** The first thing in the way of a crate that moves from `position`. `size` narrows its box about its centre. */
export function sweepCrate(
  stage: Stage,
  crate: Crate,
  position: Readonly<Vec3>,
  move: Readonly<Vec3>,
  filter: Filter,
  size: Readonly<Vec3> = crate.size,
): Block | null {
  const length = lengthOf(move);
  if (length === 0) return null;
  const { up } = stage;
  const direction = scaleVec3(cast.direction, move, 1 / length);
  placeBox(crate, position);
  addVec3(offset, covered.min, move);
  growBox(covered, addVec3(corner, covered.max, move));
  growBox(covered, offset);
  // It starts a little way back, or rounding could put it through what it touches.
  addScaled(cast.centre, cast.centre, direction, -SKIN);
  shapeAsBox(cast, size, getBoxPose(crate).rotation);

  let nearest = length + SKIN;
  let block: Block | null = null;
  const stopAt = (mesh: Mesh | null, triangle: number): void => {
    const closing = Math.max(GRAZE, -dot(impact.normal, direction));
    const share = Math.max(0, impact.distance - SKIN - SKIN / closing) / length;
    nearest = impact.distance;
    block = { share, normal: copyVec3(vec3(), impact.normal), mesh, triangle };
  };
  for (const mesh of listMeshes(stage, crate, filter)) {
    visitTriangles(mesh, (triangle) => {
      impact.distance = nearest;
      if (!BOX_RULES.sweep(impact, cast, corners) || impact.distance >= nearest) return;
      const isOnTop = dot(impact.normal, up) >= FLOOR_UP && Math.abs(dot(corners.normal, up)) >= FLOOR_UP;
      if (isOnTop || !mesh.oneWay) stopAt(mesh, triangle);
    });
  }
  if (filter.skipsCharacters) return block;
  for (const character of stage.characters) {
    impact.distance = nearest;
    // One who is over a rising crate is lifted, as by any platform.
    if (canMeet(crate, character) && meetsCharacter(stage, character) && dot(impact.normal, up) > -FLOOR_UP)
      stopAt(null, 0);
  }
  return block;
}

/** The mesh that is deepest in a crate at `position`. Touching is not overlap. */
export function findIntrusion(stage: Stage, crate: Crate, position: Readonly<Vec3>, filter: Filter): Intrusion | null {
  placeBox(crate, position);
  shapeAsBox(cast, crate.size, getBoxPose(crate).rotation);
  let found: Intrusion | null = null;
  contact.depth = TOUCH;
  for (const mesh of listMeshes(stage, crate, filter)) {
    if (mesh.oneWay) continue;
    if (mesh.source.solid && isEnclosed(stage.scene, mesh, middle)) return { depth: Infinity, normal: stage.up, mesh };
    visitTriangles(mesh, () => {
      if (!BOX_RULES.touch(contact, corners)) return;
      found = { depth: contact.depth, normal: copyVec3(vec3(), contact.normal), mesh };
    });
  }
  return found;
}

/** Whether a crate at `position` would be in a character. */
export function holdsCharacter(stage: Stage, crate: Crate, position: Readonly<Vec3>): boolean {
  placeBox(crate, position);
  shapeAsBox(cast, crate.size, getBoxPose(crate).rotation);
  return stage.characters.some((character) => {
    const capsule = capsuleOf(character);
    // A move of no length towards it is stopped only if they touch already.
    const towards = subtractVec3(
      cast.direction,
      addScaled(corner, capsule.centre, capsule.up, capsule.span / 2),
      cast.centre,
    );
    const apart = lengthOf(towards);
    if (!canMeet(crate, character) || apart > cast.radius + character.state.height) return false;
    if (apart < capsule.radius) return true;
    scaleVec3(towards, towards, 1 / apart);
    impact.distance = 0;
    return BOX_RULES.meetCapsule(impact, cast, capsule);
  });
}
