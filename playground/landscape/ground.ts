// Samples a square of ground: its heights, and a colour for each.
import { findForest, findHeight, findSlope, fractalNoise, smoothstep, TREE_LINE } from "./terrain.ts";

export interface Ground {
  /** Its corner with the least x and z. */
  readonly x: number;
  readonly z: number;
  /** Heights along each side, and the metres between them. */
  readonly side: number;
  readonly spacing: number;
  readonly heights: Float32Array;
  /** Linear red, green and blue for each height. */
  readonly colors: Float32Array;
}

const GAMMA = 2.2;
const COLORS = {
  grass: 0x7fb562,
  meadow: 0xb0c46c,
  forest: 0x4a8656,
  heath: 0x9c9a68,
  rock: 0x8d8b90,
  snow: 0xf4f7fb,
  sand: 0xe3d3a4,
  depths: 0x2a6f8f,
};

/** Paints layers over one another, each with its share of cover. */
function paint(colors: Float32Array, at: number, layers: [color: number, cover: number][]): void {
  for (let channel = 0; channel < 3; channel++) {
    let value = 0;
    for (const [color, cover] of layers) value += (((color >> (16 - 8 * channel)) & 255) / 255 - value) * cover;
    colors[at + channel] = value ** GAMMA;
  }
}

export function sampleGround(x: number, z: number, side: number, spacing: number): Ground {
  const heights = new Float32Array(side * side);
  const colors = new Float32Array(3 * heights.length);
  for (let at = 0; at < heights.length; at++) {
    const east = x + (at % side) * spacing;
    const south = z + Math.floor(at / side) * spacing;
    const height = findHeight(east, south);
    const slope = findSlope(east, south, height, spacing);
    const patch = fractalNoise(east, south, 36, 4, 50);
    heights[at] = height;
    paint(colors, 3 * at, [
      [COLORS.grass, 1],
      [COLORS.meadow, smoothstep(-0.2, 0.7, patch)],
      [COLORS.forest, 0.8 * findForest(east, south, height)],
      [COLORS.heath, smoothstep(0.65 * TREE_LINE, TREE_LINE, height + 20 * patch)],
      [COLORS.rock, Math.max(smoothstep(0.6, 0.9, slope), smoothstep(160, 200, height + 20 * patch))],
      [COLORS.snow, smoothstep(215, 235, height + 30 * patch - 20 * slope)],
      [COLORS.sand, smoothstep(2.2, 0.9, height + patch)],
      [COLORS.depths, smoothstep(0, -7, height)],
    ]);
  }
  return { x, z, side, spacing, heights, colors };
}
