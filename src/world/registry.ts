// The parts that data can call for before a world has them. Only code that reads such data imports these lists.
import type { PartLevel } from "./level/items.ts";
import type { PartType } from "./part.ts";
import { PROJECTILES } from "./projectiles/projectiles.ts";
import { ROOMS } from "./rooms/part.ts";
import { LADDERS } from "./volumes/ladders.ts";
import { TRIGGERS } from "./volumes/triggers.ts";
import { WATER } from "./volumes/water.ts";

/**
 * Those that levels have items of. `addLevel`, fingerprints, the handshake and captures all go by this list. Stored
 * fingerprints depend on its order, so add to its end.
 */
export const LEVEL_PARTS: readonly { readonly level: PartLevel }[] = [TRIGGERS, WATER, LADDERS, ROOMS];

/** Those that need no level, so that a snapshot may bring them to any world. */
export const SPAWNED_PARTS: readonly PartType[] = [PROJECTILES];
