import { show } from "../../base/check.ts";
import { prepareFill } from "../../base/fields.ts";
import { listFields, readValues, type Value, writeValues } from "../../base/layout.ts";
import { copyVec3, vec3 } from "../../base/vector.ts";
import { findCharacter } from "../../character/stage.ts";
import type { World } from "../world.ts";
import { createProjectile, type Projectile } from "./projectile.ts";

/** A world's projectiles. */
export interface ProjectileStore {
  /** In id order. */
  readonly live: Projectile[];
  nextId: number;
  /** Those that features have launched in this tick, until every character has moved. */
  readonly launched: Projectile[];
  /** Removed ones that the game still holds, so that a restore can bring the same handles back. */
  readonly removed: Map<number, WeakRef<Projectile>>;
  /** The size of `removed` at which to forget those that the game has let go of. */
  pruneAt: number;
}

const FIRST_PRUNE = 256;

export function createProjectileStore(): ProjectileStore {
  return { live: [], nextId: 1, launched: [], removed: new Map(), pruneAt: FIRST_PRUNE };
}

/** It must have been made with the store's `nextId`. */
export function addProjectile(store: ProjectileStore, projectile: Projectile): Projectile {
  store.nextId++;
  store.live.push(projectile);
  return projectile;
}

export function rememberRemoved(store: ProjectileStore, projectile: Projectile): void {
  const { removed } = store;
  removed.set(projectile.id, new WeakRef(projectile));
  if (removed.size < store.pruneAt) return;
  for (const [id, handle] of removed) if (!handle.deref()) removed.delete(id);
  store.pruneAt = FIRST_PRUNE + 2 * removed.size;
}

function savedFields({ id, state, settings }: Projectile): Pick<Projectile, "id" | "state" | "settings"> {
  return { id, state, settings };
}

function createRecord(): ReturnType<typeof savedFields> {
  return savedFields(createProjectile("restoreWorld", 0, { position: vec3() }));
}

/** The values before the first projectile's. */
const HEAD_LENGTH = 2;
let fieldNames: string | undefined;

/** The next id, the names of a projectile's fields with spaces between them, then each projectile's values. */
export function saveProjectiles({ live, nextId }: ProjectileStore): Value[] {
  fieldNames ??= listFields(createRecord()).join(" ");
  const values: Value[] = nextId === 1 ? [] : [nextId, fieldNames];
  for (const projectile of live) readValues(values, savedFields(projectile));
  return values;
}

/** What `saveProjectiles` put at a place, for people. */
export function nameProjectileValue(values: readonly Value[], at: number): string {
  if (at < HEAD_LENGTH) return `projectiles[${at}]`;
  const fields = String(values[1]).split(" ");
  const field = (at - HEAD_LENGTH) % fields.length;
  return `projectile ${values[at - field]}'s ${fields[field]}`;
}

function readProjectiles(values: readonly Value[]): Projectile[] {
  const record = createRecord();
  const fields = String(values[1]).split(" ");
  const fill = prepareFill(record, fields);
  const projectiles: Projectile[] = [];
  for (let at = HEAD_LENGTH; at < values.length; at += fields.length) {
    fill("restoreWorld: a projectile", values.slice(at, at + fields.length));
    const { position, velocity } = record.state;
    const projectile = createProjectile("restoreWorld", record.id, { ...record.settings, position, velocity });
    writeValues(projectile.state, readValues([], record.state));
    projectiles.push(projectile);
  }
  return projectiles;
}

function revive(
  world: World,
  { removed }: ProjectileStore,
  saved: Projectile,
  kept?: ReadonlyMap<number, Projectile>,
): Projectile {
  const original = kept?.get(saved.id);
  const projectile = (kept ? original : removed.get(saved.id)?.deref()) ?? saved;
  const { ownerId, position } = saved.state;
  removed.delete(saved.id);
  writeValues(projectile.state, readValues([], saved.state));
  copyVec3(projectile.previous, position);
  const owner = findCharacter(world, ownerId) ?? original?.owner ?? world.removed.get(ownerId)?.deref() ?? null;
  return Object.assign(projectile, { settings: saved.settings, owner });
}

/** Checks what `saveProjectiles` gave, and returns what puts it in place. */
export function prepareProjectiles(
  world: World,
  store: ProjectileStore,
  values: readonly Value[],
  kept?: ReadonlyMap<number, Projectile>,
): () => void {
  const [nextId = 1] = values;
  if (typeof nextId !== "number") throw new TypeError(`restoreWorld: a projectile's id cannot be ${show(nextId)}.`);
  const saved = readProjectiles(values);
  return (): void => {
    for (const projectile of store.live.splice(0)) rememberRemoved(store, projectile);
    for (const projectile of saved) store.live.push(revive(world, store, projectile, kept));
    store.nextId = nextId;
  };
}
