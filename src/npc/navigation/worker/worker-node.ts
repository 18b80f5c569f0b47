import { parentPort, workerData } from "node:worker_threads";
import { runJob } from "./job.ts";

runJob(workerData, (reply) => parentPort?.postMessage(reply));
