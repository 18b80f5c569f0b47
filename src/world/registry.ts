// What data can name before a world has it. Each list is bundled only by the code that reads such data.

import type { PartLevel } from "./level/items.ts";
import type { PartKey, WorldPart } from "./part.ts";
import { PROJECTILES, useProjectiles } from "./projectiles/projectiles.ts";
import { ROOM_LEVEL } from "./rooms/part.ts";
import { GRAVITY_FIELDS } from "./volumes/gravity-fields.ts";
import { LADDERS } from "./volumes/ladders.ts";
import { TRIGGERS } from "./volumes/triggers.ts";
import { WATER } from "./volumes/water.ts";
import type { World } from "./world.ts";

/** Every kind of level item. The handshake counts by this list, and stored fingerprints depend on its order. */
export const ITEM_KINDS = ["mesh", "trigger", "water", "ladder", "cell", "portal", "gravityField"] as const;

/** How `addLevel` and replays add each of those but meshes. */
export const LEVEL_PARTS: readonly PartLevel[] = [TRIGGERS, WATER, LADDERS, ROOM_LEVEL, GRAVITY_FIELDS];

/** The parts that need no level, so that a snapshot may bring them to any world. */
export const SPAWNED_PARTS: readonly { key: PartKey; use(world: World): WorldPart }[] = [
  { key: PROJECTILES, use: useProjectiles },
];
