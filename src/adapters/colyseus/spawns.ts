// A join that fails leaves no characters behind.
import { createHook } from "node:async_hooks";
import { show } from "../../base/check.ts";
import { type Character, removeCharacter, type World } from "../../index.ts";

function listSpawnedSince({ characters }: World, firstId: number): Character[] {
  return characters.filter(({ id }) => id >= firstId);
}

/** Runs a game's `spawnPlayer`. If that fails, the characters that it had spawned are removed. */
export function spawnOrUndo(world: World, spawn: () => Character): Character {
  const firstId = world.nextCharacterId;
  try {
    const character = spawn();
    if (world.characters.includes(character)) return character;
    // An async one may have yet to spawn.
    Promise.resolve(character)
      .then((late) => removeCharacter(world, late))
      .catch(() => {});
    throw new TypeError(`spawnPlayer must return a character of this.world at once, and it gave ${show(character)}.`);
  } catch (error) {
    for (const ghost of listSpawnedSince(world, firstId)) removeCharacter(world, ghost);
    throw error;
  }
}

/**
 * Runs an async task, and adds the characters that it spawns to `spawned`. Ticks, messages and other joins spawn too
 * while it waits, so only what happens in the continuations of its own promises counts.
 */
export async function watchSpawns(world: World, spawned: Character[], task: () => unknown): Promise<void> {
  const promises = new Set<number>();
  let firstId: number | null = null;
  function resume(): void {
    firstId = world.nextCharacterId;
  }
  function suspend(): void {
    if (firstId !== null) spawned.push(...listSpawnedSince(world, firstId));
    firstId = null;
  }
  const hook = createHook({
    init: (id, type) => firstId !== null && type === "PROMISE" && promises.add(id),
    before: (id) => promises.has(id) && resume(),
    after: (id) => promises.has(id) && suspend(),
  }).enable();
  resume();
  const running = (async () => task())();
  suspend();
  await running.finally(() => hook.disable());
}
