import { createCharacter } from "../../../character/character.ts";
import type { World } from "../../../world/world.ts";
import { isBuiltIn } from "../bake/abilities.ts";
import { assembleMesh } from "../bake/assemble.ts";
import { linkTiles, POLYGON_SHARE } from "../bake/bake.ts";
import { type NavigationOptions, type Profile, readProfile } from "../bake/profile.ts";
import { updateNavigation } from "../bake/rebuild.ts";
import { createScratch } from "../bake/scratch.ts";
import { takeStock } from "../bake/stock.ts";
import { finishInSlices } from "../bake/work.ts";
import { createNavigation } from "../create.ts";
import type { Tile } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { describeJob, type Job } from "./job.ts";
import { startWorker } from "./start-node.ts";

/** What `bakeNavigationInWorker` takes. */
export interface WorkerNavigationOptions extends NavigationOptions {
  /** Stops the bake, which then rejects with the signal's reason. Default none. */
  signal?: AbortSignal;
}

const CALLER = "bakeNavigationInWorker";

async function bakeTiles(job: Job, { signal, onProgress }: WorkerNavigationOptions): Promise<Tile[]> {
  let stop: (() => void) | undefined;
  const listening = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
      stop = startWorker(job, (reply) => {
        if ("tiles" in reply) resolve(reply.tiles);
        else if ("error" in reply) reject(reply.error);
        else if (!listening.signal.aborted) Promise.resolve(reply.share).then(onProgress).catch(reject);
      });
    });
  } finally {
    listening.abort();
    stop?.();
  }
}

/** A game's own features cannot be sent to a worker. It bakes the polygons, and their links are proved here in slices. */
async function bakeAndLinkHere(world: World, profile: Profile, options: WorkerNavigationOptions): Promise<Tile[]> {
  const { signal, onProgress } = options;
  const { settings } = createCharacter(CALLER, 0, [], profile.settings);
  const job = describeJob(world, { ...profile, settings, abilities: [], links: false });
  const scratch = createScratch(world, profile);
  // The rest of the worker's shares are those of the links, which it leaves out.
  const tiles = await bakeTiles(job, { signal, onProgress: (share) => share < POLYGON_SHARE && onProgress?.(share) });
  const mesh = await finishInSlices(assembleMesh(tiles, profile), signal);
  await finishInSlices(linkTiles(tiles, { mesh, scratch, profile }, onProgress), signal);
  return tiles;
}

/** As `bakeNavigation`, off the main thread. The world may run and change meanwhile: the result is brought up to date. */
export async function bakeNavigationInWorker(world: World, options: WorkerNavigationOptions = {}): Promise<Navigation> {
  const profile = readProfile(CALLER, world, options);
  const stock = takeStock(world, profile);
  const tiles = await (profile.abilities.every(isBuiltIn)
    ? bakeTiles(describeJob(world, profile), options)
    : bakeAndLinkHere(world, profile, options));
  const navigation = createNavigation(world, { profile, tiles, stock });
  updateNavigation(navigation);
  options.onProgress?.(1);
  return navigation;
}
