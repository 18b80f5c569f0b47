import type { World } from "../../../world/world.ts";
import { createNavigation } from "../bake/bake.ts";
import { type NavigationOptions, readProfile } from "../bake/profile.ts";
import { updateNavigation } from "../bake/rebuild.ts";
import { takeStock } from "../bake/stock.ts";
import type { Tile } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { describeJob, type Job } from "./job.ts";
import { startWorker } from "./start-node.ts";

/** What `bakeNavigationInWorker` takes. */
export interface WorkerNavigationOptions extends NavigationOptions {
  /** Stops the bake, which then rejects with the signal's reason. Default none. */
  signal?: AbortSignal;
}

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

/** As `bakeNavigation`, off the main thread. The world may run and change meanwhile: the result is brought up to date. */
export async function bakeNavigationInWorker(world: World, options: WorkerNavigationOptions = {}): Promise<Navigation> {
  const { signal: _, ...plain } = options;
  const profile = readProfile("bakeNavigationInWorker", world, plain);
  const stock = takeStock(world, profile);
  const tiles = await bakeTiles(describeJob(world, profile), options);
  const navigation = createNavigation(world, { profile, tiles, stock });
  updateNavigation(navigation);
  options.onProgress?.(1);
  return navigation;
}
