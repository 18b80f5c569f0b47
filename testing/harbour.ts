// The level of the frozen "harbour" samples, which no change may renumber or reshape. It takes the API, so that any
// release can build it.
import type * as Surefoot from "surefoot";
import { box, toMesh } from "./shapes.ts";

const at = (x: number, y: number, z: number): Surefoot.Vec3 => ({ x, y, z });

export function buildHarbour(s: typeof Surefoot, world: Surefoot.World): Record<string, Surefoot.Mesh> {
  const quay = s.addMesh(world, { ...toMesh(box([-8, -1, -8], [8, 0, 8])), name: "quay" });
  // These two use up a number each.
  s.removeMesh(world, s.addMesh(world, toMesh(box([40, 0, 0], [41, 1, 1]))));
  s.removeTrigger(world, s.addTrigger(world, { name: "coin", position: at(6, 1, 6), radius: 1 }));
  const crate = s.addMesh(world, { ...toMesh(box([-1, 0, 3], [1, 2, 5])), name: "crate" });
  const [, gate] = [-6, -3].map((x) =>
    s.addMovingMesh(world, { ...toMesh(box([0, 0, 0], [1, 2, 0.2])), name: "gate", position: at(x, 0, -6) }),
  );
  const ship = s.addPlatform(world, {
    ...toMesh(box([-4, -1, -4], [4, 0, 4]), box([2, 0, -4], [4, 5, -1]), box([2, 0, 1], [4, 1.6, 4])),
    name: "ship",
    keyframes: [0, 10].map((time) => ({ time, position: at(20, 0, time) })),
  });
  s.addLadder(world, { min: at(1.8, 0, -3), max: at(2, 5, -2), mesh: ship });
  s.addTrigger(world, { name: "boss", position: at(-6, 1, 6), radius: 1 });
  s.addTrigger(world, { name: "checkpoint", position: at(0, 1, 0), radius: 1 });
  s.addCells(world, {
    cells: [{ name: "shed", boxes: [{ min: at(4, 0, -8), max: at(8, 3, -4) }] }],
    portals: [{ between: ["shed", null], corners: [at(4, 0, -7), at(4, 0, -5), at(4, 2, -5), at(4, 2, -7)] }],
  });
  return { quay, crate, gate, ship };
}
