export { type DirectionKeys, readKeys } from "./keys.ts";
export {
  attachSprite,
  connectPhaser,
  disconnectPhaser,
  type PhaserLink,
  type PhaserOptions,
  pickLayerTile,
  type SpriteOptions,
} from "./link.ts";
export { createGridMap, type GridMapOptions } from "./tilemap.ts";
