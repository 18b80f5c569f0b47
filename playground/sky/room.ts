import type { Box, Vec3 } from "surefoot";
import { addSign, addSpawn, type Builder, beginPart, box, createPiece, type Point } from "../level/builder.ts";
import { PALETTE } from "../level/palette.ts";
import { addBox, addColumn, addFlight } from "../level/shapes.ts";
import { along, stand } from "./stand.ts";

/** Its middle, and the metres from there to each wall. */
export const ROOM = { centre: { x: 30, y: 24, z: 115 }, half: 10 };

/**
 * Metres from a wall to the edge of each of its two fields. One who walks into the first turns to that wall. The second
 * gives way to any first, and brings back one who jumps high.
 */
const DEPTHS = [2, 5];
const THICKNESS = 0.5;

const WALLS: [up: Point, color: number][] = [
  [[0, 1, 0], 0xb9e6a0],
  [[0, -1, 0], 0xe6d9ff],
  [[0, 0, 1], 0xb5e0ff],
  [[0, 0, -1], 0xffd9b0],
  [[1, 0, 0], 0xb0f5e6],
  [[-1, 0, 0], 0xffc9d6],
];

/** The space within `depth` metres of a wall. */
function findSlab(foot: Vec3, up: Point, depth: number): Box {
  const [x, y, z] = [foot.x, foot.y, foot.z].map((at, axis): [number, number] =>
    up[axis] === 0 ? [at - ROOM.half, at + ROOM.half] : [at, at + up[axis] * depth],
  );
  return box(x, y, z);
}

/** A room with gravity on each wall. Each has the same furniture, so none looks more like the floor than another. */
export function addGravityRoom(builder: Builder): void {
  const { centre, half } = ROOM;
  const piece = createPiece();
  for (const [up, color] of WALLS) {
    const foot = along(centre, up, -half);
    stand(piece, foot, up, () => {
      beginPart(piece, "wall", color);
      addBox(piece, box([-half, half], [-THICKNESS, 0], [-half, half]));
      beginPart(piece, "runner", PALETTE.steel);
      for (let z = 1 - half; z < half; z += 2) addBox(piece, box([-0.1, 0.1], [0, 0.02], [z - 0.5, z + 0.5]));
      for (let x = 1 - half; x < half; x += 2) addBox(piece, box([x - 0.5, x + 0.5], [0, 0.02], [-0.1, 0.1]));
      beginPart(piece, "steps", PALETTE.stairs);
      addFlight(piece, { x: [3, 6], y: [0, 1], z: [-2.5, -6], steps: 5 });
      beginPart(piece, "block", PALETTE.jump);
      addColumn(piece, { at: [-4.5, 0, 4.5], height: 0.9, radius: 1.2 });
    });
    const down = { x: -up[0], y: -up[1], z: -up[2] };
    for (const [i, depth] of DEPTHS.entries())
      builder.gravityFields.push({ name: "wall", ...findSlab(foot, up, depth), down, priority: DEPTHS.length - i });
  }
  builder.meshes.push(piece);
  addSpawn(builder, "Gravity room", [centre.x, centre.y - half + 0.02, centre.z + 1]);
  addSign(builder, "Walk at any wall", [centre.x - 4.5, centre.y - half + 2.5, centre.z - 6]);
}
