// One square of the landscape, as a worker builds it.
import { createShape, type Shape } from "surefoot";
import { type Ground, sampleGround } from "./ground.ts";
import { type Prop, scatterProps } from "./props.ts";

/** Chunk 0, 0 is centred on the origin. */
export interface ChunkPlace {
  readonly column: number;
  readonly row: number;
}

export interface Chunk {
  readonly ground: Ground;
  readonly shape: Shape;
  readonly props: readonly Prop[];
}

/** Metres. */
export const CHUNK_SIZE = 128;
const SPACING = 2;

export function buildChunk({ column, row }: ChunkPlace): Chunk {
  const side = CHUNK_SIZE / SPACING + 1;
  const ground = sampleGround((column - 0.5) * CHUNK_SIZE, (row - 0.5) * CHUNK_SIZE, side, SPACING);
  const shape = createShape({ heightfield: { heights: ground.heights, columns: side, rows: side, spacing: SPACING } });
  return { ground, shape, props: scatterProps(ground.x, ground.z, CHUNK_SIZE) };
}
