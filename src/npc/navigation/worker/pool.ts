// Shares a bake among workers, one for each core.
import { type Box, clamp } from "../../../base/vector.ts";
import type { Scratch } from "../bake/level/scratch.ts";
import { compareTiles } from "../bake/places.ts";
import type { Profile } from "../bake/profile.ts";
import type { Tile } from "../mesh.ts";
import type { BakeWorker, Job, Reply } from "./job.ts";
import { countCores, startWorker } from "./start-node.ts";

/** With fewer tiles than this to bake, a worker would take longer to start than it saves. */
const MIN_TILES_A_WORKER = 16;

interface PoolOptions {
  readonly signal?: AbortSignal;
  onProgress?(share: number): unknown;
}

export function countWorkers({ world }: Scratch, { tileSize, bounds }: Profile): number {
  const countTiles = ({ min, max }: Box): number => ((max.x - min.x) / tileSize + 1) * ((max.z - min.z) / tileSize + 1);
  let tiles = 0;
  for (const { reach } of world.meshes.values()) tiles += countTiles(reach) || 0;
  return clamp(
    Math.floor(Math.min(tiles, bounds ? countTiles(bounds) : Infinity) / MIN_TILES_A_WORKER),
    1,
    countCores(),
  );
}

/** The level's tiles in order, with their links if the job's profile asks for any. */
export async function bakeInWorkers(job: Job, count: number, { signal, onProgress }: PoolOptions): Promise<Tile[]> {
  signal?.throwIfAborted();
  const workers: BakeWorker[] = [];
  const shares: number[] = Array(count).fill(0);
  const listening = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      let parts: Tile[][] = [];
      let needsLinks = job.profile.links;
      function collect(part: Tile[]): void {
        if (parts.push(part) < count) return;
        const tiles = parts.flat().sort(compareTiles);
        parts = [];
        if (needsLinks) for (const worker of workers) worker.send({ tiles });
        else resolve(tiles);
        needsLinks = false;
      }
      function receive(index: number, reply: Reply): void {
        if ("tiles" in reply) collect(reply.tiles);
        else if ("error" in reply) reject(reply.error);
        else if (!listening.signal.aborted) {
          shares[index] = reply.share;
          Promise.resolve(shares.reduce((sum, share) => sum + share) / count)
            .then(onProgress)
            .catch(reject);
        }
      }
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
      for (let index = 0; index < count; index++) {
        workers.push(startWorker((reply) => receive(index, reply)));
        workers[index].send({ job, shift: { index, count } });
      }
    });
  } finally {
    listening.abort();
    for (const worker of workers) worker.stop();
  }
}
