import { serveRequests } from "./job.ts";

const answer = serveRequests((reply) => self.postMessage(reply));
self.onmessage = ({ data }: MessageEvent): void => answer(data);
