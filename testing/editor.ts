// Edits a level at random.
import {
  addCells,
  addLadder,
  addMesh,
  addMovingMesh,
  addPlatform,
  addTrigger,
  addWater,
  createShape,
  getPortals,
  moveMesh,
  setPortalOpen,
  type World,
} from "surefoot";
import { nextRandom } from "../src/base/random.ts";
import { removeItem } from "../src/world/level/edits.ts";
import { listLevelItems } from "../src/world/level/items.ts";
import { findMovedMeshes } from "../src/world/moving/moved.ts";
import { at } from "./moving.ts";
import { bumps } from "./network.ts";

const SHAPES = [
  { box: at(1, 2, 3) },
  { sphere: { radius: 0.5 } },
  bumps(3),
  bumps(20),
  { heightfield: { heights: [0, 0.1, 0.2, 0.3], columns: 2, rows: 2 } },
].map(createShape);

/** Each call makes one edit. Keys and places are few, so that things often come back, alike or not. */
export function createEditor(world: World, seed: number) {
  const random = { seed };
  const below = (count: number) => Math.floor(count * nextRandom(random));
  const pick = <Item>(list: readonly Item[]): Item => list[below(list.length)];
  const place = () => at(2 * below(4), below(2), 2 * below(3));
  const solid = () => ({
    shape: pick(SHAPES),
    position: place(),
    rotation: pick([undefined, { x: 0.1, y: 0.7, z: 0, w: 0.9 }]),
    scale: pick([1, 0.7]),
    key: below(2) ? undefined : `thing ${below(4)}`,
  });
  const volume = () => ({ min: at(-1, 0, -1), max: place(), mesh: pick([undefined, ...world.meshes.values()]) });
  const addRoom = (x: number) => {
    const corners = [at(x, 0, 0), at(x, 2, 0), at(x, 2, 1), at(x, 0, 1)];
    const cells = [{ name: `room ${x}`, boxes: [{ min: at(x, 0, -2), max: at(x + 2, 3, 2) }] }];
    addCells(world, { cells, portals: [{ between: [`room ${x}`, null] as const, corners, open: below(2) === 0 }] });
  };
  const remove = () => {
    const it = pick(listLevelItems(world).filter(({ item }) => item !== world.meshes.values().next().value));
    if (it) removeItem(world, it);
  };
  const edits = [
    () => addMesh(world, solid()),
    () => addMovingMesh(world, solid()),
    () => addPlatform(world, { ...solid(), keyframes: [0, 1 + below(2)].map((time) => ({ time, position: place() })) }),
    () => pick([addTrigger, addWater, addLadder])(world, volume()),
    () =>
      addPlatform(world, {
        ...solid(),
        poseAt: (time, pose) => void Object.assign(pose.position, at(0, Math.min(time, 9), 0)),
      }),
    () => addRoom(3 * below(3)),
    () =>
      [...findMovedMeshes(world).values()].map(({ mesh }) => below(2) && moveMesh(world, mesh, { position: place() })),
    () => [...getPortals(world).keys()].map((name) => setPortalOpen(world, name, below(2) === 0)),
    ...Array(4).fill(remove),
  ];
  function edit() {
    try {
      pick(edits)();
    } catch (error) {
      if (!/is taken|already a cell/.test((error as Error).message)) throw error;
    }
  }
  return { edit, below, pick };
}
