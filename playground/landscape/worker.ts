import { listShapeBuffers } from "surefoot";
import { buildChunk, type ChunkPlace } from "./chunk.ts";

self.onmessage = ({ data }: MessageEvent<ChunkPlace>): void => {
  const chunk = buildChunk(data);
  const { heights, colors } = chunk.ground;
  self.postMessage(chunk, { transfer: [...listShapeBuffers(chunk.shape), heights.buffer, colors.buffer] });
};
