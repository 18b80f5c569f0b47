import { expect, test } from "vitest";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { addLevel, createWorld } from "../../index.ts";
import { loadLevel } from "../index.ts";

test("a box that is marked as a seat is one, and a mesh that is only called that is furniture", async () => {
  const turned = { translation: [3, 1, 0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] };
  const nodes = [
    { name: "Seat", mesh: 0 },
    { name: "Throne_seat_volume", mesh: 0, ...turned, extras: { clip: "ride" } },
  ];
  const level = await loadLevel(bytesOf(boxGltf(nodes)));
  const { seats } = addLevel(createWorld(), level);
  expect(level.indices.length).toBe(36);
  expect(seats).toMatchObject([{ clip: "ride", feet: { x: expect.closeTo(3) }, facing: { x: expect.closeTo(1) } }]);
});
