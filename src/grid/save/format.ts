import { type Check, checkFlag } from "../../base/check.ts";
import { between, checkText, listOf, nullable, oneOf, optional, recordOf, shape, whole } from "../../base/kinds.ts";
import { coordinate, count, direction, finite, place, tile } from "../checks.ts";
import { MAX_SELECTOR, STATE_CODES } from "../drawing/sprite-table.ts";
import type { Point, Tile } from "../maps/map.ts";
import type { Ground } from "../maps/terrain.ts";
import { GROUND } from "../maps/tiles.ts";
import { checkMove, FOLLOW_OPTIONS, QUEUE_OPTIONS, WALK_OPTIONS, WANDER_OPTIONS } from "../orders/orders.ts";
import type { Order, OrderResult } from "../orders/types.ts";
import { MAX_PARTY_SIZE, MIN_STEP_TIME, spacing, WALKER_SETTINGS, type WalkerSettings } from "../settings.ts";
import { INPUT_MASK } from "../steer.ts";
import type { Party, Place, WalkerState } from "../types.ts";

export const SAVE_FORMAT = "surefoot-grid";
export const SAVE_VERSION = 1;
/** Characters. That is room for about 100,000 idle walkers. */
export const MAX_SAVE_LENGTH = 1 << 26;

export interface SavedWalker {
  id: number;
  input: number;
  settings: WalkerSettings;
  state: WalkerState;
}

/** Everything refers to everything else by id or name. */
export interface GridSave {
  format: typeof SAVE_FORMAT;
  version: number;
  /** The maps that have walkers or changed tiles. The first release wrote no `walls`. */
  maps: { name: string; digest: string; walls?: string }[];
  /** The ids of the walkers that stand in a wall. */
  walled?: number[];
  nextId: number;
  spare: number;
  walkers: SavedWalker[];
  parties: (Omit<Party, "members"> & { members: number[] })[];
  camera: { target: number | null; tile: Tile; smooth: Point };
  edits: (Required<Place> & Ground)[];
  /** The ids of new walkers that the game has not yet been told of. */
  added?: number[];
  /** Orders that have ended, though the game has not yet been told. */
  results: { walker: number; order: number; result: OrderResult }[];
}

const id = whole(1, 0x7fff_ffff);
const seconds = between(0, Number.MAX_VALUE);
const input = whole(0, INPUT_MASK);
const motion = oneOf("walk", "hop", "slide");
const step = { x: coordinate, y: coordinate, layer: checkText, direction };

const ORDERS: Record<Order["kind"], Check> = {
  route: recordOf(WALK_OPTIONS, {
    target: place,
    waited: seconds,
    path: listOf(shape(step)),
    next: count,
    partial: checkFlag,
    alternative: nullable(count),
    search: nullable(
      shape({
        frames: whole(0, 0x7fff_ffff),
        tiles: whole(1, Number.MAX_SAFE_INTEGER),
        from: shape({ x: coordinate, y: coordinate, layer: checkText }),
        attempt: count,
      }),
    ),
  }),
  queue: shape({ moves: listOf(recordOf(QUEUE_OPTIONS, { move: checkMove })), next: count, waited: seconds }),
  follow: recordOf(FOLLOW_OPTIONS, { target: id }),
  wander: recordOf(WANDER_OPTIONS, { seed: whole(-0x8000_0000, 0x7fff_ffff), rested: checkFlag }),
};

function checkOrder(name: string, value: unknown): void {
  shape({ kind: oneOf(...Object.keys(ORDERS)), id })(name, value);
  const order = value as Order;
  ORDERS[order.kind](name, order);
  if (order.kind === "route") whole(0, order.path.length)(`${name}.next`, order.next);
  if (order.kind === "queue") whole(0, order.moves.length)(`${name}.next`, order.next);
}

export const STATE_CHECKS: Record<keyof WalkerState, Check> = {
  tile,
  from: tile,
  layer: checkText,
  map: checkText,
  facing: direction,
  heading: direction,
  motion,
  moving: checkFlag,
  stepping: checkFlag,
  duration: between(MIN_STEP_TIME, Number.MAX_VALUE),
  remaining: finite,
  held: input,
  pressed: input,
  tapped: input,
  wanted: nullable(direction),
  pushing: nullable(direction),
  order: nullable(checkOrder),
  sprite: nullable(
    shape({
      selector: whole(0, MAX_SELECTOR),
      script: nullable(checkText),
      next: count,
      timer: count,
      code: whole(1, STATE_CODES),
    }),
  ),
};

const result = oneOf("arrived", "alternative", "nearest", "noPath", "tooFar", "blocked", "timedOut", "cancelled");

export const checkSaveShape: Check = shape({
  maps: listOf(shape({ name: checkText, digest: checkText, walls: optional(checkText) })),
  walled: optional(listOf(id)),
  added: optional(listOf(id)),
  nextId: id,
  spare: between(0, 1),
  walkers: listOf(shape({ id, input, settings: recordOf(WALKER_SETTINGS), state: shape(STATE_CHECKS) })),
  parties: listOf(
    shape({
      id,
      members: listOf(id, 1, MAX_PARTY_SIZE),
      spacing,
      trail: listOf(shape({ ...step, motion })),
      cursors: listOf(count),
    }),
  ),
  camera: shape({
    target: nullable(id),
    tile: shape({ x: finite, y: finite }),
    smooth: shape({ x: finite, y: finite }),
  }),
  edits: listOf(recordOf(GROUND, { x: coordinate, y: coordinate, layer: checkText, map: checkText })),
  results: listOf(shape({ walker: id, order: id, result })),
});
