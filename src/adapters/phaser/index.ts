export { readKeys } from "./keys.ts";
export {
  connectPhaser,
  disconnectPhaser,
  type PhaserLayer,
  type PhaserLink,
  type PhaserOptions,
  pickLayerTile,
} from "./link.ts";
export { attachSprite, type PhaserSprite } from "./sprites.ts";
export { extractGridMap } from "./tilemap.ts";
