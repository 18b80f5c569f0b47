// Worlds for tests of capture and replay.
import { addCells, addMesh, createWorld, spawnCharacter, stepWorld, type World } from "surefoot";
import { saveCapture, startRecording } from "surefoot/replay";
import { floor, toMesh } from "./shapes.ts";

export function point(x = 0, y = 0, z = 0) {
  return { x, y, z };
}

/** A floor, with a porch from x = 0 to 2 whose doorway is `depth` metres deep. */
export function createPorch(depth = 0.2): World {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  const corners = [point(0, 0, -0.6), point(0, 0, 0.6), point(0, 2.2, 0.6), point(0, 2.2, -0.6)];
  addCells(world, {
    cells: [{ name: "porch", boxes: [{ min: point(0, 0, -3), max: point(2, 3, 3) }] }],
    portals: [{ name: "door", between: ["porch", null], corners, depth }],
  });
  return world;
}

/** A capture of a body that comes from outdoors and shuffles between two places for 40 ticks. */
export function captureShuffle(low: number, high: number, depth?: number): string {
  const world = createPorch(depth);
  const body = spawnCharacter(world, { position: point(-0.2), acceleration: Infinity, speed: 60 });
  const recorder = startRecording(world, { keyframeTicks: 10 });
  for (let tick = 0; tick < 40; tick++) {
    body.input.move.x = (tick % 2 === 0 ? low : high) - body.state.position.x;
    stepWorld(world);
  }
  return saveCapture(recorder);
}

/** Rewrites the lines of a capture, as records. */
export function editCapture(text: string, edit: (line: Record<string, unknown>) => void): string {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const line of lines) edit(line);
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** The number of a field in a capture's first layout. */
export function findField(text: string, name: string): number {
  return JSON.parse(text.split("\n")[1]).fields.indexOf(name);
}
