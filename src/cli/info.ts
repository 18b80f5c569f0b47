import type { Command } from "commander";
import type { Level } from "../level/index.ts";
import type { Vec3 } from "../math/vector.ts";
import { printable } from "./exit.ts";
import { addLevelOptions, type LevelFlags } from "./level-options.ts";

const MAX_LISTED = 8;
const LABEL_WIDTH = 11;
const FORMAT_NAMES = { glb: "glTF (binary)", gltf: "glTF", obj: "OBJ" };

/** Adds `surefoot info FILE`. */
export function addInfoCommand(program: Command): void {
  const command = program
    .command("info")
    .description("report what is read from a level")
    .argument("<file>", "a glTF, GLB or OBJ file, by path or URL")
    .option("--json", "print JSON instead of text");
  addLevelOptions(command).action(async (file: string, flags: LevelFlags & { json?: boolean }) => {
    const { loadLevel } = await import("../level/index.ts");
    const level = await loadLevel(file, { scale: flags.scale, up: flags.up });
    console.log(flags.json ? JSON.stringify(toReport(file, level), null, 2) : toText(file, level));
  });
}

function toReport(file: string, level: Level): object {
  const { format, triangles, bounds } = level.source;
  return {
    version: 1,
    file,
    format,
    triangles,
    solidTriangles: level.indices.length / 3,
    bounds: { min: toTriple(bounds.min), max: toTriple(bounds.max) },
    parts: level.parts.length,
    spawns: level.spawns,
    hidden: level.hidden,
    passable: level.passable,
    warnings: level.warnings,
  };
}

function toText(file: string, level: Level): string {
  const { format, triangles, bounds } = level.source;
  const { min, max } = bounds;
  const spawns = level.spawns.map(
    ({ name, position, marked }) => `${marked ? name : "none marked; chose one"} at ${formatPoint(position)}`,
  );
  const rows = [
    ["File", `${file}, ${FORMAT_NAMES[format]}`],
    ["Triangles", `${triangles}, of which ${level.indices.length / 3} are solid`],
    ["Bounds", `${formatPoint(min)} to ${formatPoint(max)}`],
    ["Size", `${[max.x - min.x, max.y - min.y, max.z - min.z].map(round).join(" x ")} m`],
    ["Spawns", formatList(spawns)],
    ["Not drawn", formatList(level.hidden)],
    ["Not solid", formatList(level.passable)],
    ...level.warnings.map((warning) => ["Warning", warning]),
  ];
  return rows
    .filter(([, text]) => text !== "")
    .map(([label, text]) => label.padEnd(LABEL_WIDTH) + printable(text))
    .join("\n");
}

function formatList(items: string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).join(", ") + more;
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
