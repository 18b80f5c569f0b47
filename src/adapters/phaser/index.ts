export { type DirectionKeys, readKeys } from "./keys.ts";
export {
  attachSprite,
  type ConnectOptions,
  connectPhaser,
  disconnectPhaser,
  type PhaserLink,
  type SpriteOptions,
  tileAtWorld,
} from "./link.ts";
export { readTilemap, type TilemapOptions } from "./tilemap.ts";
