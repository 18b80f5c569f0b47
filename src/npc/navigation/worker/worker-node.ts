import { parentPort } from "node:worker_threads";
import { serveRequests } from "./job.ts";

parentPort?.on(
  "message",
  serveRequests((reply) => parentPort?.postMessage(reply)),
);
