// In browsers, package.json swaps this file for start-browser.ts.
import { Worker } from "node:worker_threads";
import type { StartWorker } from "./job.ts";

export const startWorker: StartWorker = (job, receive) => {
  // Flags of the main script, such as --input-type, may be errors in a worker.
  const worker = new Worker(new URL("./worker-node.js", import.meta.url), { workerData: job, execArgv: [] });
  worker.on("message", receive).on("error", (error) => receive({ error }));
  return (): void => void worker.terminate();
};
