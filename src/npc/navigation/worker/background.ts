import { createCharacter } from "../../../character/character.ts";
import type { World } from "../../../world/world.ts";
import { isBuiltIn } from "../bake/abilities.ts";
import { assembleMesh } from "../bake/assemble.ts";
import { checkWalkable, linkTiles } from "../bake/bake.ts";
import { createScratch, type Scratch } from "../bake/level/scratch.ts";
import { takeStock } from "../bake/level/stock.ts";
import { type NavigationOptions, type Profile, readProfile } from "../bake/profile.ts";
import { rebuildFor } from "../bake/rebuild/rebuild.ts";
import { finishInSlices } from "../bake/work.ts";
import { createNavigation } from "../create.ts";
import type { Tile } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { findTimedLinks } from "../timed/find.ts";
import { describeJob } from "./job.ts";
import { bakeInWorkers, countWorkers } from "./pool.ts";

/** What `bakeNavigationInWorker` takes. */
export interface WorkerNavigationOptions extends NavigationOptions {
  /** Stops the bake, which then rejects with the signal's reason. Default none. */
  signal?: AbortSignal;
}

const CALLER = "bakeNavigationInWorker";

async function bakeTiles(
  world: World,
  scratch: Scratch,
  profile: Profile,
  options: WorkerNavigationOptions,
): Promise<Tile[]> {
  const canSend = profile.abilities.every(isBuiltIn);
  // A game's own features cannot be sent to workers. They bake the polygons, and the links are proved here in slices.
  const { settings } = createCharacter(CALLER, 0, [], profile.settings);
  const job = describeJob(world, canSend ? profile : { ...profile, settings, abilities: [], links: false });
  const tiles = await bakeInWorkers(job, countWorkers(scratch, profile), options);
  checkWalkable(tiles, scratch, profile);
  if (canSend) return tiles;
  const mesh = await finishInSlices(assembleMesh(tiles, profile), options.signal);
  await finishInSlices(linkTiles(tiles, { mesh, scratch, profile }, options.onProgress), options.signal);
  return tiles;
}

/** As `bakeNavigation`, off the main thread. The world may run and change meanwhile: the result is brought up to date. */
export async function bakeNavigationInWorker(world: World, options: WorkerNavigationOptions = {}): Promise<Navigation> {
  const profile = readProfile(CALLER, world, options);
  const stock = takeStock(world, profile);
  const scratch = createScratch(world, profile);
  const tiles = await bakeTiles(world, scratch, profile, options);
  // A `poseAt` cannot be sent to a worker either.
  const mesh = await finishInSlices(assembleMesh(tiles, profile), options.signal);
  const timed = await finishInSlices(findTimedLinks({ world, profile, scratch, mesh }), options.signal);
  const navigation = createNavigation(world, { profile, tiles, timed, stock }, undefined, mesh);
  rebuildFor(navigation);
  options.onProgress?.(1);
  return navigation;
}
