import { show } from "../../base/check.ts";
import { between, isObject, oneOf, refuse, whole } from "../../base/kinds.ts";
import { count } from "../checks.ts";
import { checkDescriptorId } from "../drawing/sprite-table.ts";
import { findCell, findFloor } from "../maps/places.ts";
import type { Area } from "../maps/terrain.ts";
import { checkZone } from "../maps/zones.ts";
import type { Grid } from "../types.ts";
import {
  checkSaveShape,
  type GridSave,
  MAX_SAVE_LENGTH,
  SAVE_FORMAT,
  SAVE_VERSION,
  type SavedWalker,
} from "./format.ts";
import { compareMaps } from "./maps.ts";

const NAME = "restoreGrid: save";

/** Parses a save and checks all of it against a grid, so that applying it cannot fail. */
export function readSave(
  grid: Grid,
  text: string,
  allowChangedMaps: boolean,
): { save: GridSave; changedMaps: Set<Area> } {
  const save = parse(text);
  fillLaterFields(save);
  checkSaveShape(NAME, save);
  const changedMaps = compareMaps(NAME, grid, save, allowChangedMaps);
  const walkers = new Map(save.walkers.map((walker) => [walker.id, walker]));
  save.walkers.forEach((walker, i) => {
    const name = `${NAME}.walkers[${i}]`;
    whole((save.walkers[i - 1]?.id ?? 0) + 1, save.nextId - 1)(`${name}.id`, walker.id);
    checkSavedWalker(name, grid, walker, walkers);
  });
  const enlisted = new Set<number>();
  save.parties.forEach((party, i) => {
    const name = `${NAME}.parties[${i}]`;
    whole((save.parties[i - 1]?.id ?? 0) + 1, save.nextId - 1)(`${name}.id`, party.id);
    checkSavedParty(name, grid, party, walkers, enlisted);
  });
  if (save.camera.target !== null) getSavedWalker(`${NAME}.camera.target`, walkers, save.camera.target);
  for (const [i, edit] of save.edits.entries()) findCell(`${NAME}.edits[${i}]`, grid, edit, true);
  for (const [i, { walker }] of save.results.entries()) getSavedWalker(`${NAME}.results[${i}].walker`, walkers, walker);
  for (const [i, id] of (save.added ?? []).entries()) getSavedWalker(`${NAME}.added[${i}]`, walkers, id);
  return { save, changedMaps };
}

function parse(text: string): GridSave {
  if (typeof text !== "string") refuse(NAME, "the string that saveGrid returned", text);
  if (text.length > MAX_SAVE_LENGTH)
    throw new RangeError(`${NAME} has ${text.length} characters, and the limit is ${MAX_SAVE_LENGTH}.`);
  let save: unknown;
  try {
    // Trimming also drops the byte order mark that some editors add.
    save = JSON.parse(text.trim());
  } catch (cause) {
    throw new SyntaxError(`${NAME} is not JSON, and may have been cut short: ${(cause as Error).message}`, { cause });
  }
  if (!isObject(save) || save.format !== SAVE_FORMAT) throw new TypeError(`${NAME} was not made by saveGrid.`);
  whole(1, Number.MAX_SAFE_INTEGER)(`${NAME}.version`, save.version);
  if (save.version !== SAVE_VERSION) {
    throw new RangeError(
      `${NAME} has version ${show(save.version)}, and this release reads ${SAVE_VERSION}. Update surefoot.`,
    );
  }
  return save as unknown as GridSave;
}

/** Gives a walker the fields that the first release did not write. Nothing has been checked yet. */
function fillLaterFields({ walkers }: GridSave): void {
  for (const walker of Array.isArray(walkers) ? walkers : []) {
    if (isObject(walker?.settings)) walker.settings.pushable ??= false;
    const order = walker?.state?.order;
    if (order?.kind === "route" || order?.kind === "follow") order.ignoreLayers ??= false;
    if (order?.kind !== "route") continue;
    order.alternatives ??= [];
    order.tilesPerFrame ??= null;
    order.alternative ??= null;
    order.search ??= null;
  }
}

function getSavedWalker(name: string, walkers: Map<number, SavedWalker>, id: number): SavedWalker {
  return walkers.get(id) ?? refuse(name, "the id of a saved walker", id);
}

function checkSavedWalker(name: string, grid: Grid, walker: SavedWalker, walkers: Map<number, SavedWalker>): void {
  const { tile, layer, map, order, sprite, remaining, stepping, moving } = walker.state;
  const { descriptor } = walker.settings;
  const { sprites, catchUp } = grid.settings;
  const place = { x: tile.x, y: tile.y, layer, map };
  findCell(`${name}.state`, grid, place, true);
  between(-catchUp, Infinity)(`${name}.state.remaining`, remaining);
  if (stepping) oneOf(true)(`${name}.state.moving`, moving);
  if (order?.kind === "route") findFloor(`${name}.state.order.target`, grid, order.target);
  if (order?.kind === "route" && order.search) count(`${name}.state.order.tilesPerFrame`, order.tilesPerFrame);
  if (order?.kind === "follow") getSavedWalker(`${name}.state.order.target`, walkers, order.target);
  if (order && order.kind !== "queue") checkZone(`${name}.state.order.zone`, grid, order.zone);
  checkDescriptorId(`${name}.settings.descriptor`, descriptor, sprites);
  if ((sprite === null) !== (descriptor === null))
    throw new TypeError(`${name} must have both a descriptor and a sprite, or neither.`);
  if (sprite && sprite.script !== null && !Object.hasOwn(sprites?.scripts ?? {}, sprite.script)) {
    refuse(`${name}.state.sprite.script`, "the name of a script", sprite.script);
  }
}

function checkSavedParty(
  name: string,
  grid: Grid,
  party: GridSave["parties"][number],
  walkers: Map<number, SavedWalker>,
  enlisted: Set<number>,
): void {
  const { members, spacing, trail, cursors } = party;
  const slots = spacing * (members.length - 1) + 1;
  const { map } = getSavedWalker(`${name}.members[0]`, walkers, members[0]).state;
  whole(1, grid.settings.maxPartySize)(`${name}.members.length`, members.length);
  oneOf(slots)(`${name}.trail.length`, trail.length);
  oneOf(members.length)(`${name}.cursors.length`, cursors.length);
  for (const [i, entry] of trail.entries()) findCell(`${name}.trail[${i}]`, grid, { ...entry, map }, true);
  members.forEach((id, i) => {
    const { descriptor } = getSavedWalker(`${name}.members[${i}]`, walkers, id).settings;
    if (enlisted.has(id)) refuse(`${name}.members[${i}]`, "in one party, once", id);
    enlisted.add(id);
    if (descriptor !== null)
      oneOf("walker")(`${name}.members[${i}]'s kind`, grid.settings.sprites?.descriptors[descriptor].kind);
    oneOf((cursors[0] - spacing * i + slots) % slots)(`${name}.cursors[${i}]`, cursors[i]);
  });
}
