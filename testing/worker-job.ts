// Bakes as one worker does, on this thread, with every message copied as it would be on its way.
import type { Navigation } from "surefoot/npc";
import { describeJob, serveRequests } from "../src/npc/navigation/worker/job.ts";

/** The worker's last reply, for the level and profile of a navigation. */
export function bakeAsWorker({ world, profile }: Navigation): unknown {
  const replies: unknown[] = [];
  const serve = serveRequests((reply) => replies.push(structuredClone(reply)));
  serve({ job: structuredClone(describeJob(world, profile)), shift: { index: 0, count: 1 } });
  serve(replies.at(-1) as Parameters<typeof serve>[0]);
  return replies.at(-1);
}
