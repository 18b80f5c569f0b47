import { createKeyed, KEY } from "../../base/keys.ts";
import { oneOf } from "../../base/kinds.ts";
import type { Cell } from "../../cells/cell.ts";
import type { Portal } from "../../cells/portal.ts";
import type { Stage } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { ITEM_KINDS } from "../registry.ts";
import type { GravityField } from "../volumes/gravity-fields.ts";
import type { Ladder } from "../volumes/ladders.ts";
import type { Seat } from "../volumes/seats.ts";
import type { Trigger } from "../volumes/triggers.ts";
import type { Water } from "../volumes/water.ts";
import type { Wind } from "../volumes/wind.ts";
import type { ZipLine } from "../volumes/zip-lines.ts";
import { checkWorld, type World } from "../world.ts";
import { findItemKind, type ItemKindName } from "./items.ts";

/** The handle of each kind of thing that a level is made of. */
export interface LevelItemTypes {
  /** Still, moving or a platform. */
  mesh: Mesh;
  /** As from `addTrigger`. */
  trigger: Trigger;
  /** As from `addWater`. */
  water: Water;
  /** As from `addLadder`. */
  ladder: Ladder;
  /** As from `addGravityField`. */
  gravityField: GravityField;
  /** As from `addWind`. */
  wind: Wind;
  /** As from `addZipLine`. */
  zipLine: ZipLine;
  /** As from `addSeat`. */
  seat: Seat;
  /** As from `addCells`. */
  cell: Cell;
  /** As from `addCells`. */
  portal: Portal;
}

/** The mesh, volume, cell or portal that has a key, or null. */
export function findLevelItem<Kind extends ItemKindName>(
  world: Stage,
  kind: Kind,
  key: string,
): LevelItemTypes[Kind] | null {
  checkWorld("findLevelItem", world);
  oneOf(...ITEM_KINDS)("findLevelItem: kind", kind);
  KEY.check("findLevelItem: key", key);
  const item = findItemKind(world as World, kind)?.find(world as World, createKeyed(key).id);
  return (item as LevelItemTypes[Kind] | undefined) ?? null;
}
