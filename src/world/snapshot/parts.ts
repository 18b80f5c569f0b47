// The share of a snapshot that belongs to the world's parts.
import { listPartStates } from "../part.ts";
import { SPAWNED_PARTS } from "../registry.ts";
import type { World } from "../world.ts";
import type { Snapshot } from "./format.ts";
import type { Handles } from "./handles.ts";

/** The parts whose state is all about level items. A world that has none of those has no use for it. */
const ITEM_STATES = ["movingMeshes", "portals"];

function listSavedStates(world: World): ReturnType<typeof listPartStates> {
  return listPartStates(world).filter(([, state]) => !state.isLocal);
}

/** Those with nothing to save are left out. */
export function saveParts(world: World): Snapshot["parts"] {
  return listSavedStates(world)
    .map(([name, state]) => ({ name, version: state.version, values: state.save() }))
    .filter(({ values }) => values.length > 0);
}

/** Checks what `saveParts` gave. Returns what puts it in place, once the world has its tick and its characters. */
export function prepareParts(world: World, saved: Snapshot["parts"], kept: Handles): () => void {
  for (const { key, use } of SPAWNED_PARTS) if (saved.some(({ name }) => name === key.name)) use(world);
  const states = new Map(listSavedStates(world));
  for (const { name, version } of saved) {
    const state = states.get(name);
    if (state ? version <= state.version : ITEM_STATES.includes(name)) continue;
    const remedy = name === "crowd" ? "Open it with restoreCrowd." : "Upgrade surefoot.";
    throw new RangeError(`restoreWorld: this world cannot read the snapshot's ${name} (version ${version}). ${remedy}`);
  }
  const restorers = Array.from(states, ([name, state]) => {
    const { values = [], version = state.version } = saved.find((it) => it.name === name) ?? {};
    return state.prepareRestore(values, version, kept[name]);
  });
  return (): void => {
    for (const restore of [...restorers, ...world.hooks.onRestore]) restore();
  };
}
