import { addMesh, createShape, createWorld } from "surefoot";
import { expect, test, vi } from "vitest";
import { floor, toMesh } from "../../../../testing/shapes.ts";
import { cutCapsule } from "../../../collision/shapes/tessellate.ts";
import { readProfile } from "../bake/profile.ts";
import { describeJob, serveRequests } from "./job.ts";

vi.mock("../../../collision/shapes/tessellate.ts", { spy: true });

test("a worker cuts a round shape once, however many meshes share it", () => {
  const world = createWorld();
  addMesh(world, toMesh(floor({ x: [-3, 3], z: [-3, 3] })));
  const shape = createShape({ sphere: { radius: 0.2 } });
  for (const x of [-2, 0, 2]) addMesh(world, { shape, position: { x, y: 0, z: 0 } });
  const job = structuredClone(describeJob(world, readProfile("test", world, {})));
  cutCapsule.mockClear();
  serveRequests(() => {})({ job, shift: { index: 0, count: 1 } });
  expect(cutCapsule).toHaveBeenCalledOnce();
});
