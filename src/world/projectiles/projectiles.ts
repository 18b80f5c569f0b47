import { checkVec3, isSoundVec3 } from "../../base/check.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { emitEvent, findCharacter } from "../../character/stage.ts";
import { checkHandle } from "../handles.ts";
import { findPart, type PartKey, type PartState, usePart, type WorldPart } from "../part.ts";
import { REGIONS, type RegionPart } from "../regions/part.ts";
import { checkInWorld, checkWorld, type World } from "../world.ts";
import { isFallingOut } from "./fall.ts";
import { findSupport, flyProjectile, freeProjectile, noteLaunch } from "./flight.ts";
import { createProjectile, type Projectile, type ProjectileOptions } from "./projectile.ts";
import { hasLeftLevel } from "./range.ts";
import {
  addProjectile,
  createProjectileStore,
  nameProjectileValue,
  type ProjectileStore,
  prepareProjectiles,
  rememberRemoved,
  saveProjectiles,
} from "./store.ts";
import type { Obstacle } from "./sweep.ts";

interface ProjectilePart extends WorldPart {
  readonly store: ProjectileStore;
  /** A client's. It takes a launch that its host will make too, and returns the handle to show. Otherwise, null. */
  predictLaunch: ((projectile: Projectile, tick: number) => Projectile | null) | null;
  /** On a client, those of its host that it shows. They are not stepped or saved here. */
  shown: readonly Projectile[];
}

export const PROJECTILES: PartKey<ProjectilePart> = { name: "projectiles" };

const NONE: readonly Projectile[] = [];
/** Ticks. A lifetime of 0.1 s is six ticks at 60 Hz, whichever way it rounds. */
const ROUNDING = 1e-6;

function reportHit(world: World, projectile: Projectile, obstacle: Readonly<Obstacle>): void {
  emitEvent(world, "projectileHit", {
    projectile,
    point: copyVec3(vec3(), obstacle.point),
    normal: copyVec3(vec3(), obstacle.normal),
    velocity: copyVec3(vec3(), projectile.state.velocity),
    mesh: world.scene.byId.get(obstacle.mesh) ?? null,
    triangle: obstacle.triangle,
    character: findCharacter(world, obstacle.character),
  });
}

/** Returns why the projectile ends in this tick, if it does. */
export function stepProjectile(
  world: World,
  projectile: Projectile,
  report: typeof reportHit,
  regions?: RegionPart,
): "lifetime" | "hit" | "fellOut" | null {
  const { state, settings } = projectile;
  copyVec3(projectile.previous, state.position);
  state.ticks++;
  const ending = state.ticks + ROUNDING >= settings.lifetime * world.tickRate ? "lifetime" : null;
  // Its time runs on, or stray shots would pile up at the edge of what is loaded.
  if (regions?.mustProjectileWait(projectile)) return ending;
  if (!flyProjectile(world, projectile, report)) return "hit";
  freeProjectile(world, projectile);
  state.support = findSupport(world, projectile);

  if (isFallingOut(world, projectile) || !isSoundVec3(state.position) || !isSoundVec3(state.velocity)) return "fellOut";
  if (hasLeftLevel(world, projectile)) return "fellOut";
  return ending;
}

function stepProjectiles(world: World, store: ProjectileStore): void {
  const { live, launched } = store;
  // At the launch some characters had moved and some had not, which would make their order matter.
  for (let projectile = launched.pop(); projectile; projectile = launched.pop()) noteLaunch(world, projectile);
  const regions = findPart(world, REGIONS);
  let kept = 0;
  for (let i = 0; i < live.length; i++) {
    const projectile = live[i];
    const cause = stepProjectile(world, projectile, reportHit, regions);
    if (cause) {
      rememberRemoved(store, projectile);
      emitEvent(world, "projectileEnd", { projectile, cause, character: projectile.owner });
    } else live[kept++] = projectile;
  }
  if (kept < live.length) live.length = kept;
}

/** The game may have written to a projectile's state since the last tick. */
function checkProjectiles({ live }: ProjectileStore): void {
  for (let i = 0; i < live.length; i++) {
    const { position, velocity } = live[i].state;
    if (isSoundVec3(position) && isSoundVec3(velocity)) continue;
    checkVec3(`stepWorld: projectile ${live[i].id}'s state.position`, position);
    checkVec3(`stepWorld: projectile ${live[i].id}'s state.velocity`, velocity);
  }
}

function createPart(world: World): ProjectilePart {
  const store = createProjectileStore();
  const state: PartState<Projectile> = {
    version: 1,
    save: () => saveProjectiles(store),
    prepareRestore: (values, _, kept) => prepareProjectiles(world, store, values, kept),
    nameValue: nameProjectileValue,
    handles: store.live,
  };
  return {
    store,
    state,
    predictLaunch: null,
    shown: NONE,
    prepareTick: () => checkProjectiles(store),
    finishTick: () => stepProjectiles(world, store),
  };
}

export function useProjectiles(world: World): ProjectilePart {
  return usePart(world, PROJECTILES, createPart);
}

/** The world's own list, in id order. */
export function findProjectiles(world: World): readonly Projectile[] {
  return findPart(world, PROJECTILES)?.store.live ?? NONE;
}

/** Launches a projectile. It first moves in the next tick. */
export function spawnProjectile(world: World, options: ProjectileOptions): Projectile {
  checkWorld("spawnProjectile", world);
  const { store } = useProjectiles(world);
  const projectile = createProjectile("spawnProjectile", store.nextId, options);
  if (projectile.owner) checkInWorld("spawnProjectile: owner", world, projectile.owner);
  noteLaunch(world, projectile);
  return addProjectile(store, projectile);
}

/** Takes a projectile out of the world, with no event. One that has already gone is left alone. */
export function removeProjectile(world: World, projectile: Projectile): void {
  checkWorld("removeProjectile", world);
  checkHandle("removeProjectile", projectile, "previous", "a projectile, as from spawnProjectile");
  const { store } = useProjectiles(world);
  const index = store.live.indexOf(projectile);
  if (index < 0) return;
  store.live.splice(index, 1);
  rememberRemoved(store, projectile);
}

/** A new list of the world's projectiles, in id order. On a client, those of `client.projectiles` follow its own. */
export function listProjectiles(world: World): Projectile[] {
  checkWorld("listProjectiles", world);
  return findProjectiles(world).concat(findPart(world, PROJECTILES)?.shown ?? NONE);
}

/** Where to draw a projectile: between its last two ticks. Pass `out` to allocate nothing. */
export function getProjectileDrawPosition(world: World, projectile: Projectile, out: Vec3 = vec3()): Vec3 {
  checkWorld("getProjectileDrawPosition", world);
  checkHandle("getProjectileDrawPosition", projectile, "previous", "a projectile, as from spawnProjectile");
  const { previous, state } = projectile;
  const { blend } = world.clock;
  out.x = previous.x + (state.position.x - previous.x) * blend;
  out.y = previous.y + (state.position.y - previous.y) * blend;
  out.z = previous.z + (state.position.z - previous.z) * blend;
  return out;
}
