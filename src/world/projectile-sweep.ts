import { castAtCharacters } from "../character/cast-characters.ts";
import type { Character } from "../character/character.ts";
import type { Stage } from "../character/stage.ts";
import { castAtScene } from "../collision/cast.ts";
import { aimCast, createCast, createImpact, NO_MESH, NO_TRIANGLE } from "../collision/cast-path.ts";
import { type Mesh, type MeshMotion, surfaceAt } from "../collision/mesh.ts";
import { findMovingMeshes } from "../collision/scene.ts";
import { createPose, mixPoses, rotateVec3, toLocal, toWorld } from "../math/pose.ts";
import {
  addVec3,
  copyVec3,
  dot,
  emptyBox,
  growBox,
  isZeroVec3,
  padBox,
  subtractVec3,
  vec3,
  zeroVec3,
} from "../math/vector.ts";
import type { Projectile } from "./projectile.ts";
import { holds, slideOnPlane } from "./projectile-holds.ts";

/** A straight piece of a projectile's path, and the shares of the tick at which it begins and ends. */
export const stretch = { move: vec3(), from: 0, to: 0 };

/** The first thing in the way of `stretch`. */
export const obstacle = {
  /** How much of the stretch comes before it, from 0 to 1. */
  share: 1,
  point: vec3(),
  normal: vec3(),
  finalNormal: vec3(),
  /** How the surface itself moves there, in metres per second. */
  velocity: vec3(),
  friction: 1,
  mesh: NO_MESH,
  triangle: NO_TRIANGLE,
  character: null as Character | null,
};

const NOWHERE = emptyBox();
const cast = createCast();
const impact = createImpact();
const box = emptyBox();
const pose = createPose();
const end = vec3();
const relative = vec3();
const local = vec3();
const belt = vec3();

/** Casts along `relative`, and takes the hit as the obstacle if it is the first so far. */
function castRelative(world: Stage, projectile: Projectile): boolean {
  if (isZeroVec3(relative)) return false;
  const length = Math.sqrt(dot(relative, relative));
  aimCast(cast, relative);
  cast.maxDistance = length * obstacle.share;
  const hitsMesh = castAtScene(impact, world.scene, cast);
  const seesCharacters = cast.only === "still" && projectile.settings.hitsCharacters;
  const character = seesCharacters ? castAtCharacters(impact, world, cast, projectile.owner) : null;
  if (!hitsMesh && !character) return false;
  obstacle.share = impact.distance / length;
  obstacle.mesh = impact.mesh;
  obstacle.triangle = impact.triangle;
  obstacle.character = character;
  copyVec3(obstacle.point, impact.point);
  copyVec3(obstacle.normal, impact.normal);
  copyVec3(obstacle.finalNormal, impact.normal);
  return true;
}

/** Sweeps as the mesh sees it, so that two things that cross within a tick still meet. */
function sweepMoving(world: Stage, projectile: Projectile, mesh: Mesh, { from, to }: MeshMotion): void {
  toWorld(cast.centre, toLocal(local, projectile.state.position, mixPoses(pose, from, to, stretch.from)), to);
  toWorld(relative, toLocal(local, end, mixPoses(pose, from, to, stretch.to)), to);
  subtractVec3(relative, relative, cast.centre);
  // A turning surface curves into a straight slide along it. That sliver of overlap is undone after the tick.
  for (let i = 0; i < holds.count; i++) {
    if (holds.items[i].mesh === mesh.id) slideOnPlane(relative, relative, holds.items[i].finalNormal);
  }
  cast.only = mesh;
  castRelative(world, projectile);
}

/** Takes the obstacle from a moving mesh's pose at the end of the tick back to the moment of the hit. */
function rewindObstacle({ tickRate }: Stage, { from, to }: MeshMotion): void {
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

function readSurface(world: Stage): void {
  const { velocity, normal } = obstacle;
  const mesh = world.scene.byId.get(obstacle.mesh);
  zeroVec3(velocity);
  obstacle.friction = 1;
  if (!mesh) return;
  const surface = surfaceAt(mesh, obstacle.triangle);
  obstacle.friction = surface.friction;
  copyVec3(belt, surface.conveyor);
  if (mesh.motion) rewindObstacle(world, mesh.motion);
  const across = dot(belt, normal);
  velocity.x += belt.x - normal.x * across;
  velocity.y += belt.y - normal.y * across;
  velocity.z += belt.z - normal.z * across;
}

/** Whether anything is in the way of `stretch`. If so, it is in `obstacle`. */
export function findObstacle(world: Stage, projectile: Projectile): boolean {
  const { scene } = world;
  const { position } = projectile.state;
  const { radius, layers } = projectile.settings;
  obstacle.share = 1;
  obstacle.mesh = NO_MESH;
  obstacle.character = null;
  cast.radius = radius;
  cast.layers = layers;
  cast.only = "still";
  copyVec3(cast.centre, position);
  copyVec3(relative, stretch.move);
  castRelative(world, projectile);

  if (scene.moving.items.length > 0) {
    growBox(padBox(box, NOWHERE, 0), position);
    growBox(box, addVec3(end, position, stretch.move));
    for (let i = 0, count = findMovingMeshes(scene, padBox(box, box, radius)); i < count; i++) {
      const mesh = scene.moving.near[i];
      if (mesh.motion && mesh.layers & layers) sweepMoving(world, projectile, mesh, mesh.motion);
    }
  }
  if (obstacle.mesh === NO_MESH && !obstacle.character) return false;
  readSurface(world);
  return true;
}
