// Every query, among shapes of every kind, against the referee's measurements of each triangle in turn.
import * as s from "surefoot";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { cornersOf } from "../../../testing/referee.ts";
import { faceNormal, findCrossing, segmentDistance } from "../../../testing/referee-geometry.ts";
import { createEveryKind, pickPoint, pickTurn } from "../../../testing/shape-kinds.ts";
import { along, axisDistance, findFirstTouch, randomDirection } from "../../../testing/soups.ts";
import { toLocal } from "../../base/pose.ts";
import { cross, dot, subtractVec3, vec3 } from "../../base/vector.ts";
import { listMeshTriangles } from "../../collision/mesh-triangles.ts";

const SEEDS = Number(process.env.SUREFOOT_SEEDS ?? 1);
const FAR = 9;
const AXES = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];
const minus = (a, b) => subtractVec3(vec3(), a, b);

function listMeshes(world) {
  return [...world.meshes.values()].map((mesh) => {
    const soup = listMeshTriangles(mesh, s.getMeshPose(world, mesh));
    const all = Array.from({ length: soup.indices.length / 3 }, (_, triangle) => cornersOf(soup, triangle));
    const triangles = all.filter(([a, b]) => a.x !== b.x || a.y !== b.y || a.z !== b.z);
    return { mesh, triangles, isSolid: !["triangles", "heightfield"].includes(mesh.shape.kind) };
  });
}

/** When a box that starts at the origin of its own frame first shares a point with a triangle in that frame. */
function sweepBox(size, heading, corners) {
  const edges = corners.map((corner, i) => minus(corners[(i + 1) % 3], corner));
  const axes = [faceNormal(corners), ...AXES, ...edges.flatMap((edge) => AXES.map((it) => cross(vec3(), edge, it)))];
  const spans = axes.map((axis) => {
    const reach = (size.x * Math.abs(axis.x) + size.y * Math.abs(axis.y) + size.z * Math.abs(axis.z)) / 2;
    const heights = corners.map((corner) => dot(corner, axis));
    return [Math.min(...heights) - reach, Math.max(...heights) + reach].map((it) => it / dot(heading, axis));
  });
  const entry = Math.max(0, ...spans.map((span) => Math.min(...span)));
  return entry <= Math.min(...spans.map((span) => Math.max(...span))) ? entry : Infinity;
}

const sweepRound = (centre, span) => (direction, corners) =>
  findFirstTouch((t) => axisDistance(along(centre, direction, t), span, corners), 0.3, FAR);

/** For each, its two queries, their options, and the distance at which it touches a triangle. */
const CASTS = {
  ray: (start) => [s.castRay, s.castRayAll, {}, (way, it) => findCrossing(start, along(start, way, 1), it)],
  sphere: (start) => [s.castSphere, s.castSphereAll, { radius: 0.3 }, sweepRound(start, 0)],
  capsule: (start) => [
    s.castCapsule,
    s.castCapsuleAll,
    { radius: 0.3, height: 1 },
    sweepRound(along(start, AXES[1], 0.3), 0.4),
  ],
  box(start, random) {
    const size = vec3(random(0.1, 1), random(0.1, 1), random(0.1, 1));
    const { x, y, z, w } = pickTurn(random);
    const length = Math.hypot(x, y, z, w);
    const pose = { position: start, rotation: { x: x / length, y: y / length, z: z / length, w: w / length } };
    const local = (point) => toLocal(vec3(), point, pose);
    const touch = (way, it) => sweepBox(size, local(along(start, way, 1)), it.map(local));
    return [s.castBox, s.castBoxAll, { size, rotation: { x, y, z, w } }, touch];
  },
};

const summarize = (found) => found.map((it) => [it.mesh.key, expect.closeTo(it.distance ?? it.depth, 5)]);
const list = (found) => found.map((it) => [it.mesh.key, it.distance ?? it.depth]);

describe.each(Array.from({ length: SEEDS }, (_, i) => i + 1))("in level %i", (seed) => {
  const random = createRandom("every kind", seed);
  const world = createEveryKind(random);
  const meshes = listMeshes(world);

  test.each(Object.keys(CASTS))("a %s meets what the referee says, with or without out", (kind) => {
    const [one, many, met] = [{}, [], new Set()];
    for (const target of meshes.filter(({ triangles }) => triangles.length > 0)) {
      const way = randomDirection(random);
      const [corner] = target.triangles[Math.floor(random(0, target.triangles.length))];
      const start = along(along(corner, randomDirection(random), 0.2), way, -FAR / 2);
      const [first, all, size, touch] = CASTS[kind](start, random);
      const end = along(start, way, FAR);
      const hits = meshes.flatMap(({ mesh, triangles, isSolid }) => {
        const near = triangles.filter((corners) => segmentDistance(start, end, corners) < 1);
        const distances = near.map((corners) => touch(way, corners)).filter((it) => it >= 0 && it <= FAR);
        const kept = distances.sort((a, b) => a - b).slice(0, kind === "ray" && !isSolid ? Infinity : 1);
        return kept.map((distance) => ({ mesh, distance }));
      });
      hits.sort((a, b) => a.distance - b.distance);
      // What a shape starts in has rules of its own.
      if (hits[0]?.distance === 0) continue;
      const options = { ...size, maxDistance: FAR };
      expect(list(all(world, start, way, options, many))).toEqual(summarize(hits));
      expect(first(world, start, way, options, one)).toEqual(many[0] ?? null);
      expect(first(world, start, way, options)).toEqual(many[0] ?? null);
      for (const { mesh } of many) met.add(mesh.name);
    }
    expect(met.size).toBeGreaterThanOrEqual(6);
  });

  test.each([
    [s.overlapSphere, s.overlapSphereAll, 0],
    [s.overlapCapsule, s.overlapCapsuleAll, 0.6],
  ])("%o finds what the referee says, and the solids that it is in", (deepest, all, span) => {
    const options = { radius: 0.4, height: 0.8 + span };
    let held = 0;
    for (const { mesh: target } of meshes) {
      const centre = along(s.getMeshPose(world, target).position, pickPoint(random, 1), 0.6);
      const where = span > 0 ? along(centre, AXES[1], -0.4) : centre;
      const middle = along(centre, AXES[1], span / 2);
      const overlaps = meshes.flatMap(({ mesh, triangles, isSolid }) => {
        const unders = triangles.map((corners) => {
          const { x, y, z } = faceNormal(corners);
          const length = Math.hypot(x, y, z);
          return { under: dot(minus(corners[0], middle), vec3(x, y, z)) / length, lean: Math.abs(y) / length };
        });
        const isHeld = isSolid && triangles.length > 0 && unders.every(({ under }) => under > 0);
        const depth = isHeld
          ? 0.4 + Math.min(...unders.map(({ under, lean }) => under + (lean * span) / 2))
          : 0.4 - Math.min(...triangles.map((corners) => axisDistance(centre, span, corners)));
        held += +isHeld;
        return depth > 1e-5 ? [{ mesh, depth, isPierced: !isHeld && depth === 0.4 }] : [];
      });
      const found = all(world, where, options);
      expect(deepest(world, where, options, {})).toEqual(found[0] ?? null);
      // An axis that passes through a face is deeper than its radius, by a measure that the referee lacks.
      if (overlaps.some(({ isPierced }) => isPierced)) expect(found).toHaveLength(overlaps.length);
      else expect(list(found)).toEqual(summarize(overlaps.sort((a, b) => b.depth - a.depth)));
    }
    expect(held).toBeGreaterThan(2);
  });
});
