// What `info` says of a level.

import type { Vec3 } from "../../base/vector.ts";
import type { MeshOptions } from "../../collision/mesh.ts";
import type { Level } from "../../level/index.ts";
import { countMeshTriangles, type LevelInstance } from "../../world/level/instances.ts";
import { formatList, formatRows } from "./text.ts";

const REPORT_VERSION = 1;
const FORMAT_NAMES = { glb: "glTF (binary)", gltf: "glTF", obj: "OBJ" };

export function reportLevel(file: string, level: Level): object {
  const { format, triangles, bounds } = level.source;
  return {
    version: REPORT_VERSION,
    file,
    format,
    triangles,
    solidTriangles: countSolid(level),
    bounds: { min: toTriple(bounds.min), max: toTriple(bounds.max) },
    parts: level.parts.length,
    instances: listInstances(level).length,
    shapes: countShapes(level),
    spawns: level.spawns,
    platforms: level.platforms.map(({ name, keyframes = [] }) => ({
      name,
      seconds: keyframes.at(-1)?.time,
      keyframes: keyframes.length,
    })),
    surfaces: listSurfaces(level),
    water: level.water,
    ladders: level.ladders,
    triggers: level.triggers,
    gravityFields: level.gravityFields,
    winds: level.winds,
    zipLines: level.zipLines,
    seats: level.seats,
    cells: level.cells.map(({ name, indoor = true }) => ({ name, indoor })),
    portals: level.portals,
    hidden: level.hidden,
    passable: level.passable,
    warnings: level.warnings,
  };
}

export function describeLevel(file: string, level: Level): string {
  const { format, triangles, bounds } = level.source;
  const { min, max } = bounds;
  const spawns = level.spawns.map(
    ({ name, position, marked }) => `${marked ? name : "none marked; chose one"} at ${formatPoint(position)}`,
  );
  const [instances, shapes] = [listInstances(level).length, countShapes(level)];
  const rows = [
    ["File", `${file}, ${FORMAT_NAMES[format]}`],
    ["Triangles", `${triangles}, of which ${countSolid(level)} are solid`],
    ...(instances > 0 ? [["Instances", `${instances}, of ${shapes} ${shapes === 1 ? "shape" : "shapes"}`]] : []),
    ["Bounds", `${formatPoint(min)} to ${formatPoint(max)}`],
    ["Size", `${[max.x - min.x, max.y - min.y, max.z - min.z].map(round).join(" x ")} m`],
    ["Spawns", formatList(spawns)],
    [
      "Platforms",
      formatList(level.platforms.map(({ name, keyframes }) => `${name} (${round(keyframes?.at(-1)?.time ?? 0)} s)`)),
    ],
    [
      "Surfaces",
      formatList(listSurfaces(level).map(({ name, ...marks }) => `${name} (${Object.keys(marks).join(", ")})`)),
    ],
    ["Water", formatNames(level.water)],
    ["Ladders", formatNames(level.ladders)],
    ["Triggers", formatNames(level.triggers)],
    ["Gravity", formatList(level.gravityFields.map(describeField))],
    ["Seats", formatList(level.seats.map(({ name }) => name ?? ""))],
    ["Winds", formatList(level.winds.map(({ name, velocity }) => `${name} at ${formatPoint(velocity)} m/s`))],
    [
      "Zip lines",
      formatList(level.zipLines.map(({ name, from, to }) => `${name} from ${formatPoint(from)} to ${formatPoint(to)}`)),
    ],
    ["Cells", formatNames(level.cells)],
    ["Portals", formatList(level.portals.map(({ between }) => between.map((cell) => cell ?? "outdoors").join(" to ")))],
    ["Not drawn", formatList(level.hidden)],
    ["Not solid", formatList(level.passable)],
    ...level.warnings.map((warning) => ["Warning", warning]),
  ];
  return formatRows(rows);
}

function countSolid(level: Level): number {
  return [level, ...level.meshes, ...level.platforms].reduce((sum, mesh) => sum + countMeshTriangles(mesh), 0);
}

function listInstances(level: Level): LevelInstance[] {
  return [level, ...level.meshes].flatMap(({ instancing }) => instancing?.instances ?? []);
}

function countShapes(level: Level): number {
  return new Set(listInstances(level).map(({ shape }) => shape)).size;
}

/** Each node that is not plain ground, with just the values that were marked. */
function listSurfaces(level: Level): { name: string }[] {
  const meshes: MeshOptions[] = [level, ...level.meshes, ...level.platforms];
  return meshes
    .flatMap(({ parts = [], oneWay, layers }) =>
      parts.map(({ name, surface }) => ({
        name,
        ...surface,
        ...(oneWay && { oneWay }),
        ...(layers !== undefined && { layers }),
      })),
    )
    .filter((entry) => Object.keys(entry).length > 1);
}

function describeField(field: Level["gravityFields"][number]): string {
  const { name = "", down, strength, priority, platform } = field;
  const ball = "radius" in field ? field : null;
  const facts = [
    ball ? `${ball.axis ? "cylinder" : "ball"} of radius ${round(ball.radius)} m` : "box",
    down ? `down is ${formatPoint(down)}` : ball?.repels && "repels",
    typeof strength === "number" && `${strength} m/s²`,
    priority && `priority ${priority}`,
    platform !== undefined && "on a platform",
  ];
  return `${name} (${facts.filter(Boolean).join(", ")})`;
}

function formatNames(items: readonly { name?: string }[]): string {
  return formatList(items.map(({ name = "" }) => name));
}

function formatPoint(point: Vec3): string {
  return `(${toTriple(point).map(round).join(", ")})`;
}

function toTriple({ x, y, z }: Vec3): number[] {
  return [x, y, z];
}

function round(metres: number): number {
  return Number(metres.toFixed(3));
}
