export { type DirectionKeys, readKeys } from "./keys.ts";
export {
  connectPhaser,
  disconnectPhaser,
  type PhaserLayer,
  type PhaserLink,
  type PhaserOptions,
  pickLayerTile,
} from "./link.ts";
export { attachSprite, type PhaserSprite, type SpriteOptions, type WalkFrames } from "./sprites.ts";
export { extractGridMap, type GridMapOptions } from "./tilemap.ts";
