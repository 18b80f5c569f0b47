import { runJob } from "./job.ts";

self.onmessage = ({ data }: MessageEvent): void => runJob(data, (reply) => self.postMessage(reply));
