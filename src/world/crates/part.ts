// The world part that holds crates: its hooks, and its share of a snapshot.

import { prepareFill } from "../../base/fields.ts";
import { compareIds, KEY } from "../../base/keys.ts";
import { cloneRecord, listFields, readValues, type Value, writeValues } from "../../base/layout.ts";
import type { Box } from "../../base/vector.ts";
import type { Item, ItemKindName } from "../level/items.ts";
import { type PartRows, type PartState, usePart } from "../part.ts";
import type { Trigger } from "../volumes/triggers.ts";
import type { World } from "../world.ts";
import {
  type Crate,
  type CrateDescription,
  checkCrateState,
  createCrateState,
  emitCrateEvent,
  findCrateId,
  isDescribedBy,
  readCrateSettings,
  readCrateSize,
} from "./crate.ts";
import {
  CRATES,
  type CratePart,
  type CrateSet,
  createCrateSet,
  deleteCrate,
  insertCrate,
  makeCrate,
  updateCrate,
  wakeCratesIn,
} from "./set.ts";
import { moveCrates, settleCrates } from "./tick.ts";

type SavedCrate = CrateDescription & Pick<Crate, "state">;

/** The values before the first crate's. */
const HEAD_LENGTH = 1;

function createRecord(): SavedCrate {
  return { key: "", size: readCrateSize(""), settings: readCrateSettings("", {}), state: createCrateState() };
}

export function sortCrates({ byId }: CrateSet): Crate[] {
  return [...byId.values()].sort(compareIds);
}

function saveCrate({ key, size, settings, state }: Crate, out: Value[] = []): Value[] {
  return readValues(out, { key, size, settings, state });
}

/** The names of a crate's fields with spaces between them, and then each crate's values. */
function saveCrates(set: CrateSet): Value[] {
  const values: Value[] = set.byId.size > 0 ? [listFields(createRecord()).join(" ")] : [];
  for (const crate of sortCrates(set)) saveCrate(crate, values);
  return values;
}

function nameValue(values: readonly Value[], at: number): string {
  if (at < HEAD_LENGTH) return `crates[${at}]`;
  const fields = String(values[0]).split(" ");
  const field = (at - HEAD_LENGTH) % fields.length;
  return `crate ${values[at - field]}'s ${fields[field]}`;
}

/** By id. */
function readCrates(values: readonly Value[]): Map<number, SavedCrate> {
  const name = "restoreWorld: a crate";
  const record = createRecord();
  const fields = String(values[0]).split(" ");
  const fill = prepareFill(record, fields);
  const crates = new Map<number, SavedCrate>();
  for (let at = HEAD_LENGTH; at < values.length; at += fields.length) {
    fill(name, values.slice(at, at + fields.length));
    const { key, size, settings, state } = cloneRecord(record);
    KEY.check(`${name}'s key`, key);
    checkCrateState(name, state);
    crates.set(findCrateId(key), {
      key,
      size: readCrateSize(name, size),
      settings: readCrateSettings(name, settings),
      state,
    });
  }
  return crates;
}

function restoreCrates(set: CrateSet, saved: Map<number, SavedCrate>, kept?: ReadonlyMap<number, Crate>): void {
  const { world, byId } = set;
  const before = new Map(byId);
  for (const crate of before.values()) deleteCrate(set, crate);
  for (const [id, record] of saved) {
    const crate =
      [kept?.get(id), before.get(id)].find((it) => it && isDescribedBy(it, record)) ?? makeCrate(set, record);
    writeValues(crate.state, readValues([], record.state));
    crate.activeAt = world.tick;
    insertCrate(set, crate);
  }
  set.isRestored = true;
}

function wakeAround(set: CrateSet, kind: ItemKindName, item: Item): void {
  if (kind === "mesh" || kind === "trigger" || kind === "water")
    wakeCratesIn(set, (item as Item & { reach: Box }).reach);
}

function leaveTrigger(set: CrateSet, trigger: Trigger): void {
  for (const crate of [...set.awake].sort(compareIds)) {
    const { state } = crate;
    if (!state.triggers.includes(trigger.id)) continue;
    state.triggers = state.triggers.filter((id) => id !== trigger.id);
    updateCrate(set, crate);
    if (!crate.isReplica) emitCrateEvent(set.world, "crateExitTrigger", crate, { trigger });
  }
}

function createPart(world: World): CratePart {
  const set = createCrateSet(world);
  const rows: PartRows<Crate> = {
    recent: set.recent,
    list: () => sortCrates(set),
    save: saveCrate,
    isSettled: ({ state }) => state.isAsleep,
  };
  const state: PartState<Crate> = {
    version: 1,
    rows,
    save: () => saveCrates(set),
    prepareRestore(values, _, kept): () => void {
      const crates = readCrates(values);
      return () => restoreCrates(set, crates, kept);
    },
    nameValue,
    get handles(): Crate[] {
      return sortCrates(set);
    },
  };
  return {
    set,
    state,
    moveBodies: (tick) => moveCrates(set, tick),
    finishTick: (tick) => settleCrates(set, tick),
    onAddItem(kind, item): void {
      if (kind === "mesh") set.isLevelPlain = false;
      wakeAround(set, kind, item);
    },
    onRemoveItem(kind, item): void {
      wakeAround(set, kind, item);
      if (kind === "trigger") leaveTrigger(set, item as Trigger);
    },
  };
}

export function useCrates(world: World): CratePart {
  return usePart(world, CRATES, createPart);
}
