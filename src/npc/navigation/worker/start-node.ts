// In browsers, package.json swaps this file for start-browser.ts.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { StartWorker } from "./job.ts";

export function countCores(): number {
  return availableParallelism();
}

export const startWorker: StartWorker = (receive) => {
  // Flags of the main script, such as --input-type, may be errors in a worker.
  const worker = new Worker(new URL("./worker-node.js", import.meta.url), { execArgv: [] });
  worker.on("message", receive).on("error", (error) => receive({ error }));
  return { send: (request) => worker.postMessage(request), stop: () => void worker.terminate() };
};
