// What data can name before a world has it. Each list is bundled only by the code that reads such data.

import { useCrates } from "./crates/part.ts";
import { CRATES } from "./crates/set.ts";
import type { ItemKindName, PartLevel } from "./level/items.ts";
import type { LevelContents } from "./level/level.ts";
import type { PartKey, WorldPart } from "./part.ts";
import { PROJECTILES, useProjectiles } from "./projectiles/projectiles.ts";
import { ROOM_LEVEL } from "./rooms/part.ts";
import { GRAVITY_FIELDS } from "./volumes/gravity-fields.ts";
import { LADDERS } from "./volumes/ladders.ts";
import { SEATS } from "./volumes/seats.ts";
import { TRIGGERS } from "./volumes/triggers.ts";
import { WATER } from "./volumes/water.ts";
import { WINDS } from "./volumes/wind.ts";
import { ZIP_LINES } from "./volumes/zip-lines.ts";
import type { World } from "./world.ts";

/** Every kind of level item. The handshake counts by this list, and stored fingerprints depend on its order. */
export const ITEM_KINDS = [
  "mesh",
  "trigger",
  "water",
  "ladder",
  "cell",
  "portal",
  "gravityField",
  "wind",
  "zipLine",
  "seat",
] as const satisfies readonly ItemKindName[];

/** How `addLevel` and replays add each of those but meshes. */
export const LEVEL_PARTS: readonly PartLevel[] = [
  TRIGGERS,
  WATER,
  LADDERS,
  ROOM_LEVEL,
  GRAVITY_FIELDS,
  WINDS,
  ZIP_LINES,
  SEATS,
];

/** The lists of a level whose items each stand alone, by the name of their kind. Cells and portals come together. */
export const VOLUME_FIELDS = {
  trigger: "triggers",
  water: "water",
  ladder: "ladders",
  gravityField: "gravityFields",
  wind: "winds",
  zipLine: "zipLines",
  seat: "seats",
} as const satisfies Record<Exclude<ItemKindName, "mesh" | "cell" | "portal">, keyof LevelContents>;

/** The parts that need no level, so that a snapshot may bring them to any world. */
export const SPAWNED_PARTS: readonly { key: PartKey; use(world: World): WorldPart }[] = [
  { key: PROJECTILES, use: useProjectiles },
  { key: CRATES, use: useCrates },
];
