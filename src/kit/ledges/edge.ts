// A ledge as an edge to follow. It is felt for with spheres and never read from triangles, so seams, facets and the
// way that a level is cut into meshes make no difference.

import { rotateVec3, toLocal, toWorld } from "../../base/pose.ts";
import { addScaled, copyVec3, cross, dot, flatten, lengthOf, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Step } from "../../character/features/feature.ts";
import { castSphere } from "../../world/queries/first.ts";
import type { CastHit } from "../../world/queries/results.ts";
import { getTickPose } from "../hold.ts";
import { fitQuery } from "../query.ts";
import { checkSearchNames, findFace, isWalkable, keepWall, type LedgeSearch } from "./face.ts";

/** A place where a wall meets a walkable top. It is plain data that moves with its mesh, so state can keep it. */
export interface Edge {
  /** In the frame of `mesh`. */
  readonly point: Vec3;
  /** Out of the wall and of length 1, in the frame of `mesh`. Round an outer corner it turns smoothly. */
  readonly normal: Vec3;
  /** The id of the mesh that the top belongs to. */
  mesh: number;
}

/** An edge as it lies in the world in this tick. */
export interface PlacedEdge {
  /** Where the wall meets the top. */
  readonly point: Vec3;
  /** Out of the wall: level, and of length 1. */
  readonly normal: Vec3;
  /** Level and of length 1, to the right of one who faces the wall. */
  readonly right: Vec3;
}

// Lengths are in radii of the body, so that a giant and a mouse find the same shapes.
/** The radius of the sphere that stands for a hand. */
const HAND = 0.16;
/** How far past the wall to lay it: on a sharp edge or a thin sheet, then beyond a bevel or a leaning face. */
const INSETS = [0.05, 0.4];
/** How far over the top the way in for the hand must be clear. */
const HAND_LIFT = 0.1;
/** How far up or down, and how far in, the edge may step from one place to the next. */
const MAX_STEP = 0.6;
/** The gap between the wall and the sphere that is run along it, and how far under the edge that sphere's centre is. */
const SKIN = 0.03;
const DIP = 0.06;
/** The longest move between two looks. */
const STRIDE = 0.15;
/** How much further it reaches when a stride finds no grip, as on the corner of a step in the top, or in a crack. */
const STRETCHES = [0, 0.2, 0.4];
/** The sine of 3 degrees. A wall that stands less across the way than that is the one being followed. */
const MIN_CORNER = 0.05;

const feet = /* @__PURE__ */ vec3();
const centre = /* @__PURE__ */ vec3();
const hand = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const here = /* @__PURE__ */ createPlacedEdge();
const ball = { radius: 0, maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** First values, for a feature's `state`. */
export function createEdge(): Edge {
  return { point: { x: 0, y: 0, z: 0 }, normal: { x: 0, y: 0, z: 0 }, mesh: 0 };
}

/** Room for `placeEdge` to write in. */
export function createPlacedEdge(): PlacedEdge {
  return { point: vec3(), normal: vec3(), right: vec3() };
}

/** `out` becomes where an edge is in this tick. */
export function placeEdge(out: PlacedEdge, step: Step, edge: Readonly<Edge>): PlacedEdge {
  const pose = getTickPose(step, step.world.meshes.get(edge.mesh));
  toWorld(out.point, edge.point, pose);
  const normal = flatten(out.normal, rotateVec3(out.normal, edge.normal, pose.rotation), step.up);
  scaleVec3(normal, normal, 1 / (lengthOf(normal) || 1));
  cross(out.right, step.up, normal);
  return out;
}

/** Casts a sphere along `way`. */
function feel(step: Step, from: Vec3, radius: number, metres: number): CastHit | null {
  ball.radius = radius;
  ball.maxDistance = metres;
  return castSphere(step.world, from, way, fitQuery(ball, step));
}

/** Lays a hand on the top of a wall, between two heights along up. If it finds one, `out` becomes that edge. */
function grip(out: Edge, step: Step, wall: CastHit, lowest: number, highest: number): boolean {
  const { up } = step;
  const { radius } = step.character.settings;
  const size = HAND * radius;
  for (const inset of INSETS) {
    addScaled(hand, wall.point, wall.normal, -inset * radius);
    addScaled(hand, hand, up, highest + size - dot(hand, up));
    scaleVec3(way, up, -1);
    const top = feel(step, hand, size, highest - lowest);
    if (!top?.mesh || top.distance === 0 || !isWalkable(step, top)) continue;

    // Where one block stands on another, the lower has a top that no hand can get to.
    const depth = inset * radius + 2 * size;
    addScaled(hand, addScaled(hand, hand, up, HAND_LIFT * radius - top.distance), wall.normal, depth);
    scaleVec3(way, wall.normal, -1);
    if (feel(step, hand, size, depth)) continue;
    // Under a ceiling that lies on the wall, the hand has been inside that all the while.
    scaleVec3(way, up, -1);
    if (feel(step, hand, SKIN * radius, size + HAND_LIFT * radius)) continue;

    const pose = getTickPose(step, top.mesh);
    toLocal(out.point, addScaled(hand, wall.point, up, dot(top.point, up) - dot(wall.point, up)), pose);
    rotateVec3(out.normal, wall.normal, pose.rotation, -1);
    out.mesh = top.mesh.id;
    return true;
  }
  return false;
}

/** Looks for an edge with room for a hand, and says whether there is one. If so, `out` becomes it. */
export function findEdge(out: Edge, step: Step, search: LedgeSearch): boolean {
  checkSearchNames("findEdge", search);
  const wall = findFace(feet, step, search);
  const soles = dot(feet, step.up);
  return wall !== null && grip(out, step, wall, soles + search.lowest, soles + search.highest);
}

/**
 * Runs a sphere as wide as the body along the wall. A wall that it runs into is an inner corner. Otherwise it is pressed
 * back against its own, and so rolls round an outer one.
 */
function findNextWall(step: Step, { point, normal, right }: PlacedEdge, metres: number): CastHit | null {
  const { radius } = step.character.settings;
  addScaled(centre, addScaled(centre, point, normal, (1 + SKIN) * radius), step.up, -DIP * radius);
  scaleVec3(way, right, Math.sign(metres));
  const across = metres === 0 ? null : keepWall(step, feel(step, centre, radius, Math.abs(metres)));
  if (across && dot(across.normal, way) < -MIN_CORNER) return across;
  scaleVec3(way, normal, -1);
  return keepWall(step, feel(step, addScaled(centre, centre, right, metres), radius, MAX_STEP * radius));
}

function stride(edge: Edge, step: Step, metres: number): boolean {
  const { radius } = step.character.settings;
  const height = dot(placeEdge(here, step, edge).point, step.up);
  for (const stretch of STRETCHES) {
    const wall = findNextWall(step, here, metres + Math.sign(metres) * stretch * radius);
    if (wall && grip(edge, step, wall, height - MAX_STEP * radius, height + MAX_STEP * radius)) return true;
    if (metres === 0) break;
  }
  return false;
}

/**
 * Moves an edge along its ledge, round corners and from mesh to mesh, as far as takes a body that hangs there `metres`
 * to its right. It stops where the ledge does, and says whether it got all the way. With 0, it says whether the ledge
 * is still there.
 */
export function followEdge(edge: Edge, step: Step, metres: number): boolean {
  if (!Number.isFinite(metres)) throw new RangeError(`followEdge: metres must be a finite number, got ${metres}.`);
  if (!step.world.meshes.has(edge.mesh)) return false;
  const strides = Math.ceil(Math.abs(metres) / (STRIDE * step.character.settings.radius)) || 1;
  for (let i = 0; i < strides; i++) if (!stride(edge, step, metres / strides)) return false;
  return true;
}

/** `out` becomes the same as `from`. */
export function copyEdge(out: Edge, from: Readonly<Edge>): Edge {
  copyVec3(out.point, from.point);
  copyVec3(out.normal, from.normal);
  out.mesh = from.mesh;
  return out;
}
