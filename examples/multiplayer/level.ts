// What the server and the page both build. It imports nothing of three.js or Colyseus.
import { addMesh, addPlatform, createWorld, type Triangles, type Vec3, type World } from "surefoot";
import { mannequinMotion } from "surefoot/features";

type Triple = [x: number, y: number, z: number];

export interface Block {
  color: string;
  size: Triple;
  position: Triple;
}

export const FEATURES = [mannequinMotion];
export const BLOCKS: Block[] = [
  { color: "#8fbf7a", size: [26, 1, 26], position: [0, -0.5, 2] },
  { color: "#d9b88f", size: [6, 2, 6], position: [0, 1, 9.5] },
  { color: "#c9a27a", size: [2, 1, 2], position: [4, 0.5, 9.5] },
];
export const LIFT: Block = { color: "#f2c14e", size: [3, 2.2, 3], position: [0, -1, 5] };
/** Where the coin goes, in turn. */
export const COIN_PLACES: Vec3[] = [
  { x: 0, y: 1, z: 2.5 },
  { x: 0, y: 3, z: 10 },
  { x: -8, y: 1, z: 4 },
  { x: 8, y: 1.8, z: -4 },
];

const BOX_INDICES = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
];

function toTriangles({ size, position }: Block): Triangles {
  const [xs, ys, zs] = position.map((middle, axis) => [middle - size[axis] / 2, middle + size[axis] / 2]);
  return { positions: xs.flatMap((x) => ys.flatMap((y) => zs.flatMap((z) => [x, y, z]))), indices: BOX_INDICES };
}

export function createLevel(): { world: World; lift: ReturnType<typeof addPlatform> } {
  const world = createWorld({ features: FEATURES });
  for (const block of BLOCKS) addMesh(world, toTriangles(block));
  const heights = [0, 0, 1.9, 1.9, 0];
  const keyframes = heights.map((y, i) => ({ time: 1.5 * i, position: { x: 0, y, z: 0 } }));
  return { world, lift: addPlatform(world, { ...toTriangles(LIFT), keyframes }) };
}
