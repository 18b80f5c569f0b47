// Looks round Rapier's dynamic bodies for surfaces that the world has and Rapier lacks.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { addVec3, copyVec3, distance, dot, emptyBox, MAX_X, MIN_X, padBox, vec3 } from "../../../base/vector.ts";
import { findInIndex } from "../../../collision/box-index.ts";
import { createContact, touchTriangle } from "../../../collision/closest.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { appendTriangles } from "../../../collision/posed.ts";
import { poseMesh } from "../../../collision/scene.ts";
import { createTriangleList, RECORD, TRIANGLE } from "../../../collision/triangle-list.ts";
import type { World } from "../../../world/world.ts";
import { findRadius } from "../shapes.ts";
import { type Copy, hasArea } from "./copy.ts";
import { type Cover, type CoverSource, findCover, isPointCovered, isTriangleCovered, measureTravel } from "./cover.ts";

export interface SurveySource extends CoverSource {
  readonly world: World;
  /** The meshes that stand for Rapier's colliders, by id. */
  readonly mirrored: ReadonlyMap<number, unknown>;
  /** A bit mask of the layers that block bodies. */
  readonly layers: number;
  readonly byMesh: ReadonlyMap<Mesh, Copy>;
}

export interface Survey {
  /** Meshes that a body is about to pass through but for a copy, each with a shape from the game's Rapier. */
  readonly wanted: Map<Mesh, Rapier.Shape>;
  /** Meshes whose copy is in the way of a body: it doubles the game's own surface, or is one-way and overhead. */
  readonly unwanted: Set<Mesh>;
  /** Meshes whose copy has the wrong triangles, since the game has added or removed a collider. */
  readonly outdated: Set<Mesh>;
}

/** A ball that holds one collider of a body. */
interface Ball {
  readonly collider: Rapier.Collider;
  readonly radius: number;
  /** Metres from its centre that it may get to in the next few steps. */
  readonly reach: number;
}

const STEPS_AHEAD = 3;
/** Metres, for a body that is knocked into motion. */
const MARGIN = 0.25;
const AXES = [vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1)];

const centre = vec3();
const scratch = vec3();
const box = emptyBox();
const near = createTriangleList();
const probe = { centre: vec3(), span: 0, radius: 0 };
const contact = createContact();

/** Adds what one body finds among the still meshes, or among the moving ones. */
export function surveyBody(
  out: Survey,
  source: SurveySource,
  body: Rapier.RigidBody,
  kinds: readonly ("still" | "moving")[],
): void {
  const { world, physics, mirrored, layers } = source;
  const seconds = STEPS_AHEAD * physics.timestep;
  const velocity = body.linvel(scratch);
  const speed = Math.sqrt(dot(velocity, velocity)) + Math.sqrt(dot(physics.gravity, physics.gravity)) * seconds;
  for (let i = 0, colliders = body.numColliders(); i < colliders; i++) {
    const collider = body.collider(i);
    if (collider.isSensor()) continue;
    const radius = findRadius(collider, scratch);
    const ball = { collider, radius, reach: radius + speed * seconds + MARGIN };
    collider.translation(centre);
    for (const kind of kinds) {
      const index = world.scene[kind];
      for (let j = 0, count = findInIndex(index, boxAround(ball.reach)); j < count; j++) {
        const mesh = index.near[j];
        if (mesh.layers & layers && !mirrored.has(mesh.id)) surveyMesh(out, source, ball, mesh);
      }
    }
  }
}

function boxAround(reach: number): typeof box {
  copyVec3(box.min, centre);
  copyVec3(box.max, centre);
  return padBox(box, box, reach);
}

function surveyMesh(out: Survey, source: SurveySource, ball: Ball, mesh: Mesh): void {
  poseMesh(source.world.scene, mesh);
  const reach = ball.reach + STEPS_AHEAD * measureTravel(mesh);
  near.end = 0;
  appendTriangles(near, mesh, boxAround(reach));
  if (near.end === 0) return;

  const { data, end } = near;
  const extent = reach + ball.radius;
  const cover = findCover(source, mesh, centre, vec3(extent, extent, extent));
  const copy = source.byMesh.get(mesh);
  for (let at = 0; at < end; at += RECORD) {
    copyVec3(probe.centre, centre);
    if (!hasArea(data, at) || !findNearest(at, reach)) continue;
    const isOverhead = mesh.oneWay && dot(contact.point, source.world.up) >= dot(centre, source.world.up);
    const isCovered = isCoveredUnder(ball, cover, at);
    const isHeld = copy?.holds[data[at + TRIANGLE]] === 1;
    if (!isCovered && !isOverhead) out.wanted.set(mesh, ball.collider.shape);
    else if (isHeld) out.unwanted.add(mesh);
    if (copy && isHeld === isCovered && isHeld === isTriangleCovered(source, mesh, data, at)) out.outdated.add(mesh);
  }
}

/** Puts the point of a triangle that is nearest to the probe in `contact`, if that is within `reach`. */
function findNearest(at: number, reach: number): boolean {
  probe.radius = reach;
  contact.depth = 0;
  return touchTriangle(contact, probe, near.data, at);
}

/**
 * Whether a triangle is covered at `contact` and wherever else the ball could touch it. One point is too few for a
 * large one: a plank may lie across a fixed block, with its ends over bare floor.
 */
function isCoveredUnder({ radius }: Ball, cover: Cover, at: number): boolean {
  if (!isPointCovered(cover, contact.point)) return false;
  const { data } = near;
  if ([0, 1, 2].every((axis) => data[at + MAX_X + axis] - data[at + MIN_X + axis] <= 2 * radius)) return true;
  const reach = distance(centre, contact.point) + 2 * radius;
  return AXES.every(({ x, y, z }) => {
    addVec3(probe.centre, centre, vec3(x * radius, y * radius, z * radius));
    return !findNearest(at, reach) || isPointCovered(cover, contact.point);
  });
}
