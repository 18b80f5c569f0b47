// The lie of the land, as functions of x and z: an island with a knoll in the middle, and mountains round that.

/** Metres from the middle to the open sea, whose surface is at y = 0. */
export const LAND_RADIUS = 2400;
export const KNOLL_HEIGHT = 52;
export const TREE_LINE = 150;
const SEA_BED = -24;
export const SEA_REACH = 20_000;

/** From 0 up to 1. Whole-number arithmetic, so that every thread and machine gets the same land. */
export function hashCell(x: number, z: number, salt: number): number {
  let hash = Math.imul(x, 0x27d4_eb2d) ^ Math.imul(z, 0x1656_67b1) ^ Math.imul(salt, 0x9e37_79b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85eb_ca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2_ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** 0 at `from` and 1 at `to`, with no crease at either. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

function mix(a: number, b: number, share: number): number {
  return a + (b - a) * share;
}

/** Value noise from -1 to 1, with features about one unit wide. */
function noise(x: number, z: number, salt: number): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const across = smoothstep(0, 1, x - column);
  const near = mix(hashCell(column, row, salt), hashCell(column + 1, row, salt), across);
  const far = mix(hashCell(column, row + 1, salt), hashCell(column + 1, row + 1, salt), across);
  return 2 * mix(near, far, smoothstep(0, 1, z - row)) - 1;
}

/** Each octave is half the size of the last, and is turned so that no grid shows. */
export function fractalNoise(x: number, z: number, metres: number, octaves: number, salt: number): number {
  let sum = 0;
  let u = x / metres;
  let v = z / metres;
  for (let octave = 0, weight = 0.6; octave < octaves; octave++, weight *= 0.46) {
    sum += weight * noise(u, v, salt + octave);
    [u, v] = [1.6 * u - 1.2 * v + 17, 1.2 * u + 1.6 * v + 5];
  }
  return sum;
}

export function findHeight(x: number, z: number): number {
  const distance = Math.sqrt(x * x + z * z);
  const hills = 16 + 62 * fractalNoise(x, z, 380, 6, 30);
  const ridge = Math.max(0, 1 - 2 * Math.abs(fractalNoise(x, z, 900, 5, 10)));
  const range = smoothstep(450, 1300, distance) * smoothstep(-0.35, 0.3, noise(x / 1300, z / 1300, 3));
  const inland = mix(KNOLL_HEIGHT, hills + 290 * ridge * ridge * range, smoothstep(6, 190, distance));
  const coast = distance * (1.1 + 0.15 * fractalNoise(x, z, 700, 2, 20));
  return mix(inland, SEA_BED, smoothstep(0.72 * LAND_RADIUS, LAND_RADIUS, coast));
}

/** The rise for each metre, measured over `step` metres. */
export function findSlope(x: number, z: number, height: number, step: number): number {
  const east = findHeight(x + step, z) - height;
  const south = findHeight(x, z + step) - height;
  return Math.sqrt(east * east + south * south) / step;
}

/** From 0 for none to 1 for thick forest. */
export function findForest(x: number, z: number, height: number): number {
  const climate = smoothstep(2.5, 6, height) * smoothstep(TREE_LINE, 0.6 * TREE_LINE, height);
  return climate * smoothstep(-0.12, 0.2, fractalNoise(x, z, 170, 3, 40));
}
