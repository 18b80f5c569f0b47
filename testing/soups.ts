// Awkward triangle soups, and slow answers about them to compare the fast paths with.

import { createPose, normalizeQuat, type Pose, toWorld } from "../src/base/pose.ts";
import { emptyBox, growBox, isSameVec3, padBox, type Vec3, vec3 } from "../src/base/vector.ts";
import { createMesh, type Mesh, type MeshOptions } from "../src/collision/mesh.ts";
import { findOwnBounds } from "../src/collision/placement.ts";
import { appendMoving } from "../src/collision/posed.ts";
import { addToScene, createScene, removeFromScene, type Scene } from "../src/collision/scene.ts";
import type { Random } from "./random.ts";
import { type Corners, length, segmentDistance } from "./referee-geometry.ts";

export interface KnownTriangle {
  readonly mesh: Mesh;
  readonly triangle: number;
  /** In world space. */
  readonly corners: Corners;
}

/** A scene, with a plain list of what is in it. */
export interface Soup {
  readonly scene: Scene;
  readonly middle: Vec3;
  triangles: KnownTriangle[];
}

/** Metres from a soup's middle within which its meshes are placed. */
export const SOUP_SIZE = 4;

export function along(from: Vec3, direction: Vec3, distance: number): Vec3 {
  return vec3(from.x + direction.x * distance, from.y + direction.y * distance, from.z + direction.z * distance);
}

export function pointNear(random: Random, { x, y, z }: Vec3, reach: number): Vec3 {
  return vec3(x + random(-reach, reach), y + random(-reach, reach), z + random(-reach, reach));
}

/** Of length 1, and often along an axis or in the plane of two, where divisions by zero lurk. */
export function randomDirection(random: Random): Vec3 {
  const [x, y, z] = [0, 1, 2].map(() => (random() < 0.25 ? 0 : random(-1, 1)));
  const size = length({ x, y, z });
  return size === 0 ? vec3(0, -1, 0) : vec3(x / size, y / size, z / size);
}

export function randomPose(random: Random, near: Vec3): Pose {
  const rotation = { ...pointNear(random, vec3(), 1), w: random(-1, 1) };
  normalizeQuat(rotation);
  return { position: pointNear(random, near, 1), rotation };
}

function awkwardTriangle(random: Random, near: Vec3, previous: Corners | undefined): Corners {
  const a = pointNear(random, near, 2);
  const b = pointNear(random, a, 1.5);
  const c = pointNear(random, a, 1.5);
  const between = vec3((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
  const [p, q, r] = previous ?? [a, b, c];
  const kinds: Record<string, Corners> = {
    plain: [a, b, c],
    large: [a, pointNear(random, a, 12), pointNear(random, a, 12)],
    tiny: [a, pointNear(random, a, 1e-3), pointNear(random, a, 1e-3)],
    level: [a, { ...b, y: a.y }, { ...c, y: a.y }],
    upright: [a, b, { ...a, y: c.y }],
    sliver: [a, b, pointNear(random, between, 1e-5)],
    line: [a, b, between],
    twoCorners: [a, b, b],
    point: [a, a, a],
    duplicate: [p, q, r],
    flipped: [r, q, p],
    neighbour: [q, p, c],
  };
  const all = Object.values(kinds);
  return all[Math.floor(random(0, all.length))];
}

export function createSoup(middle = vec3()): Soup {
  return { scene: createScene(), middle, triangles: [] };
}

/** Adds triangles as one mesh. With a pose, the mesh is a moving one and they are in its own frame. */
export function addTriangles(soup: Soup, triangles: Corners[], options: Partial<MeshOptions> = {}, pose?: Pose): Mesh {
  const positions = triangles.flat().flatMap(({ x, y, z }) => [x, y, z]);
  const mesh = createMesh("addTriangles", { key: `mesh ${soup.scene.version}`, ...options, positions });
  const reach = emptyBox();
  for (const [triangle, local] of triangles.entries()) {
    const [a, b, c] = local.map((corner) => (pose ? toWorld(vec3(), corner, pose) : corner));
    for (const corner of [a, b, c]) growBox(reach, corner);
    if (!local.every((corner) => isSameVec3(corner, local[0])))
      soup.triangles.push({ mesh, triangle, corners: [a, b, c] });
  }
  if (pose) {
    mesh.motion = {
      from: createPose(),
      to: pose,
      tick: 0,
      bounds: findOwnBounds(mesh),
      radius: 0,
      extent: reach,
      catchUp: null,
      appendMoving,
    };
    padBox(mesh.reach, reach, 0);
  }
  addToScene(soup.scene, mesh);
  return mesh;
}

export function addAwkwardMesh(soup: Soup, random: Random): Mesh {
  const place = pointNear(random, soup.middle, SOUP_SIZE);
  const pose = random() < 0.3 ? randomPose(random, place) : undefined;
  const triangles: Corners[] = [];
  for (let count = Math.floor(random() ** 2 * 30); count > 0; count--) {
    triangles.push(awkwardTriangle(random, pose ? vec3() : place, triangles.at(-1)));
  }
  return addTriangles(soup, triangles, { layers: random() < 0.8 ? 1 : 2 }, pose);
}

/** Visits soups of few and of many meshes, at the origin and 10 km out, while meshes come and go. */
export function visitSoups(random: Random, visitsEach: number, visit: (soup: Soup) => void): void {
  for (const middle of [vec3(), vec3(10_000, -300, -10_000)]) {
    for (const meshes of [3, 30]) {
      const soup = createSoup(middle);
      for (let mesh = 0; mesh < meshes; mesh++) addAwkwardMesh(soup, random);
      for (let visits = 1; visits <= visitsEach; visits++) {
        visit(soup);
        if (visits % 60 !== 0) continue;
        const [oldest] = soup.scene.byId.values();
        removeFromScene(soup.scene, oldest);
        soup.triangles = soup.triangles.filter(({ mesh }) => mesh !== oldest);
        addAwkwardMesh(soup, random);
      }
    }
  }
}

/** Metres from an upright axis, which rises `span` from `centre`, to a triangle. */
export function axisDistance(centre: Vec3, span: number, corners: Corners): number {
  return segmentDistance(centre, vec3(centre.x, centre.y + span, centre.z), corners);
}

/** The first t up to `limit` at which a convex distance falls to `radius`, by search; Infinity if it never does. */
export function findFirstTouch(distanceAt: (t: number) => number, radius: number, limit: number): number {
  let clear = 0;
  let before = -1e-3;
  let distanceBefore = distanceAt(before);
  // A convex curve lies above its chords' extensions, so following them never steps past the touch.
  for (let steps = 0; steps < 200 && clear <= limit; steps++) {
    const distance = distanceAt(clear);
    if (distance - radius < 1e-9) return clear;
    if (distance >= distanceBefore) break;
    const next = clear + ((distance - radius) * (clear - before)) / (distanceBefore - distance);
    [before, distanceBefore, clear] = [clear, distance, next];
  }
  return Infinity;
}
