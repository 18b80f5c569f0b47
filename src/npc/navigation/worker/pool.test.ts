import { bakeNavigation } from "surefoot/npc";
import { expect, test, vi } from "vitest";
import { worldOf } from "../../../../testing/navigation.ts";
import { box, floor, repeat } from "../../../../testing/shapes.ts";
import { describeJob, serveRequests } from "./job.ts";
import { bakeInWorkers } from "./pool.ts";

vi.mock("./start-node.ts", () => ({
  startWorker(receive) {
    const answer = serveRequests((reply) => receive(structuredClone(reply)));
    return { send: (request) => setTimeout(answer, 0, structuredClone(request)), stop() {} };
  },
}));

test.each([1, 3, 20])("%i workers bake the very tiles and links that one thread does", async (count) => {
  const blocks = repeat(6, (i) => box([4 * i - 12, 0, i - 3], [4 * i - 10, 0.5 + 0.3 * i, i]));
  const { world, profile, tiles, links } = bakeNavigation(worldOf([floor({ x: [-14, 14], z: [-6, 6] }), blocks]));
  const shares = [];
  const onProgress = (share) => shares.push(share);
  expect(links.length).toBeGreaterThan(10);
  expect(await bakeInWorkers(describeJob(world, profile), count, { onProgress })).toEqual(tiles);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});
