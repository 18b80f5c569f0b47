import { addPlatform, createWorld, getMeshPose, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { at, block, turn } from "../../../testing/moving.ts";
import { boxHolds } from "../../base/vector.ts";
import { sweepBox } from "../../character/riding/movers.ts";

// A replay's platforms are indexed by that box. If a live one were found by less, the two would part.
test.each([0, 3])(
  "a platform that turns by %i radians is indexed by all that the step takes it to sweep",
  (radians) => {
    const world = createWorld({ tickRate: 10 });
    const keyframes = [
      { time: 0, position: at(-6, 0, 0), rotation: turn("z", 0) },
      { time: 0.5, position: at(8, 1, 2), rotation: turn("z", radians) },
    ];
    const mesh = addPlatform(world, { ...block([1, -0.1, -2], [5, 0, 2]), keyframes, loop: "pingPong" });
    for (let tick = 0; tick < 12; tick++) {
      stepWorld(world);
      getMeshPose(world, mesh);
      expect(boxHolds(mesh.reach, sweepBox(mesh, mesh.motion.from, mesh.motion.to))).toBe(true);
    }
  },
);
