// Reduces a level to what two readings of one file must have in common.
import type { Level, LevelInstance } from "surefoot/level";
import { Quaternion, Vector3 } from "three";
import { expect } from "vitest";

type Triangles = Pick<Level["meshes"][number], "positions" | "indices" | "parts" | "oneWay" | "layers" | "instancing">;

/** Shapes are numbered as they are first met. */
function summarizeInstances(instancing: Triangles["instancing"]): object[] {
  const instances = instancing?.instances ?? [];
  const shapes = [...new Set(instances.map(({ shape }) => shape))];
  return instances.map(({ key, fromNode, shape, firstTriangle, instanceId }, at) => {
    const mean = findMeanCorner(shape, instancing?.placements.subarray(10 * at) ?? []);
    return { key, fromNode, shape: shapes.indexOf(shape), firstTriangle, instanceId, mean };
  });
}

function findMeanCorner({ positions, indices }: LevelInstance["shape"], placement: ArrayLike<number>): number[] {
  const [x, y, z] = [0, 1, 2].map((axis) => indices.reduce((sum, it) => sum + positions[3 * it + axis], 0));
  const mean = new Vector3(x, y, z).divideScalar(indices.length).multiply(new Vector3().fromArray(placement, 7));
  const rotation = new Quaternion().fromArray(Array.from({ length: 4 }, (_, part) => placement[3 + part]));
  return mean.applyQuaternion(rotation).add(new Vector3().fromArray(placement)).toArray();
}

/** Each part's triangles as their count and mean corner, which their order does not change. */
function summarizeMesh({ positions = [], indices, parts = [], oneWay, layers, instancing }: Triangles): object {
  const corners = Array.from(indices ?? []);
  const summaries = parts.map(({ name, surface, firstTriangle }, at) => {
    const own = corners.slice(3 * firstTriangle, 3 * (parts[at + 1]?.firstTriangle ?? Infinity));
    const mean = [0, 1, 2].map((axis) => own.reduce((sum, it) => sum + positions[3 * it + axis], 0) / own.length);
    return { name, surface, triangles: own.length / 3, mean };
  });
  return { oneWay, layers, parts: summaries, instances: summarizeInstances(instancing) };
}

export function summarizeLevel(level: Level): Record<string, unknown> {
  const { bounds, water, ladders, triggers, portals, hidden, passable } = level;
  return {
    ...{ bounds, water, ladders, triggers, portals, hidden, passable },
    meshes: [level, ...level.meshes].map(summarizeMesh),
    cells: level.cells.map(({ name, userData, indoor }) => ({ name, userData, indoor })),
    spawns: level.spawns.filter(({ marked }) => marked),
    triangles: level.source.triangles,
  };
}

/** A copy for `toEqual`, whose numbers match those within half a unit of that decimal place. */
export function roughly(value: unknown, digits = 3): unknown {
  if (typeof value === "number") return expect.closeTo(value, digits);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => roughly(item, digits));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, roughly(item, digits)]));
}
