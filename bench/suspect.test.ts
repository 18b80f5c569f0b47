import { expect, test } from "vitest";
import { createReferee } from "../testing/referee.ts";
import { floor, toMesh } from "../testing/shapes.ts";
import { DRIVERS } from "./drivers/index.ts";
import { measureCpu } from "./meters.ts";
import { createScene } from "./scenes.ts";
import { auditConduct, markSuspect } from "./suspect.ts";
import { wander } from "./wander.ts";

const flat = { name: "flat", mesh: toMesh(floor()), starts: [{ x: 0, y: 0, z: 0 }], bottom: -1 };

function marksOf(stage, scene, peerMetres?) {
  const tally = wander(stage, { scene, seed: 1, measure: measureCpu }, 20, ({ steps }) => steps > 0);
  return markSuspect(auditConduct(tally, createReferee(scene.mesh)), peerMetres);
}

/** An engine that ignores the level: its walkers glide at a fixed height, on the ground for `groundShare` of ticks. */
function createCheat({ pace = 1, y = 0, groundShare = 0.8 }) {
  let tick = 0;
  const spawn = (start) => ({
    feet: { ...start, y },
    grounded: true,
    steer(velocity) {
      this.feet.x += (pace * velocity.x) / 60;
      this.feet.z += (pace * velocity.z) / 60;
      this.grounded = tick % 100 < 100 * groundShare;
    },
  });
  return { spawn, step: () => tick++, removeWalkers() {} };
}

test.each([
  [{}, []],
  [{ pace: 0.3 }, ["slow"]],
  [{ pace: 1.25 }, ["fast"]],
  [{ y: -0.1 }, ["sunk"]],
  [{ y: 0.5 }, ["hover"]],
  [{ y: -5 }, ["fell"]],
  [{ y: Number.NaN }, ["fell"]],
  [{ groundShare: 1 }, ["ground"]],
  [{ groundShare: 0.1 }, ["ground"]],
])("an engine that cheats with %o is marked %o", (cheat, marks) => {
  expect(marksOf(createCheat(cheat), flat)).toEqual(marks);
});

test("distance is judged against the peers', when there are any", () => {
  expect(marksOf(createCheat({ pace: 0.6 }), flat)).toEqual([]);
  expect(marksOf(createCheat({ pace: 0.6 }), flat, 20)).toEqual(["slow"]);
  expect(marksOf(createCheat({ pace: 0.6 }), flat, 8)).toEqual(["fast"]);
});

test.each(Object.keys(DRIVERS))("%s walks the town with no mark", async (driver) => {
  const town = await createScene("town", 20, "");
  const { createStage } = await DRIVERS[driver]();
  expect(marksOf(createStage(town.mesh), town)).toEqual([]);
});
