// Numbers that a shader reads, laid out as a texture of floats.

/** Texels in each line. */
export const TABLE_WIDTH = 1024;

export interface Table {
  /** Whole lines. It is replaced by a longer array as the table grows. */
  data: Float32Array<ArrayBuffer>;
  /** Numbers in a texel. */
  readonly channels: 1 | 4;
  /** Changes whenever the numbers do. */
  version: number;
}

export function createTable(channels: 1 | 4): Table {
  return { data: new Float32Array(TABLE_WIDTH * channels), channels, version: 0 };
}

/** The array itself if it has `length` numbers, or else a copy that has grown by half or more, in whole `step`s. */
export function grow(data: Float32Array<ArrayBuffer>, length: number, step = 1): Float32Array<ArrayBuffer> {
  if (length <= data.length) return data;
  const longer = new Float32Array(Math.ceil(Math.max(length, 1.5 * data.length) / step) * step);
  longer.set(data);
  return longer;
}

export function reserveTexels(table: Table, texels: number): void {
  table.data = grow(table.data, texels * table.channels, TABLE_WIDTH * table.channels);
}

// One character's numbers in a crowd's table of instances. `shader.ts` reads them.
export const INSTANCE_TEXELS = 8;
export const INSTANCE = 4 * INSTANCE_TEXELS;
export const POSITION = 0;
/** 1 if it is drawn as an instance, or else 0. */
export const IS_DRAWN = 3;
export const QUATERNION = 4;
export const TINT = 8;
/** Radians by which its legs are turned to the left. */
export const TWIST = 11;
/** The baked frames of the whole body and of the upper body, which is 0 if it has no clip of its own. */
export const FRAMES = 12;
/** A frame is stored as its number times this, plus the share of the way to the next, which a fade takes beyond 0 and 1. */
export const FRAME_STEP = 64;
/** How many fades are under way, and 1 if they turn each joint as a view's do, or 0 if they blend matrices. */
export const FADE_COUNT = 14;
export const IS_JOINTED = 15;
export const MAX_FADES = 3;
/** How much is left of each fade, the newest first. Each also scales those that it interrupted. */
export const FADE_WEIGHTS = 16;
/** For each fade, two frames of the clips that it left, and two of those that it went to. */
export const FADE_FRAMES = 20;

// One bone's texels in a frame of baked clips. The first three are the rows of its matrix.
export const BONE_TEXELS = 7;
/** Three for its joint's rotation, translation and scale. */
export const LOCAL_TEXEL = 3;
/** The point about which it turns back from the legs' twist. */
export const WAIST_TEXEL = 6;
