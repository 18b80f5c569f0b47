// What cameras need of cells. Nothing here changes the world.

import { checkVec3, show } from "../../base/check.ts";
import { createNameCheck, type OptionTable } from "../../base/options.ts";
import type { Vec3 } from "../../base/vector.ts";
import { collectVisible, type Viewpoint } from "../../cells/sight.ts";
import type { Character } from "../../character/character.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import { checkWorld, type World } from "../world.ts";
import { findCellMap, findExits } from "./map.ts";
import { findCellAlong, findReferencePoint } from "./track.ts";

/**
 * The cell of a camera that follows a character, traced from the body to the eye. If the camera swings about a
 * `pivot`, such as the head, pass that too: the eye may be in sight from there and not from the feet.
 */
export function findCameraCell(
  world: World,
  character: Character,
  eye: Readonly<Vec3>,
  pivot: Readonly<Vec3> = eye,
): string | null {
  checkWorld("findCameraCell", world);
  checkIsCharacter("findCameraCell", character);
  checkVec3("findCameraCell: eye", eye);
  checkVec3("findCameraCell: pivot", pivot);
  const map = findCellMap(world);
  if (!map) return null;
  const path = [findReferencePoint(character), pivot].flatMap(({ x, y, z }) => [x, y, z]);
  return findCellAlong(map, character, { path, pathEnd: path.length }, eye);
}

const checkViewNames = /* @__PURE__ */ createNameCheck({
  eye: { aka: "position|origin|camera" },
  cell: { aka: "room" },
  planes: { aka: "frustum", hint: "Of a three.js Frustum, pass its planes." },
} satisfies OptionTable<Viewpoint>);

/** The names of the cells in sight through open portals, the eye's own first. Null among them is the outdoors. */
export function findVisibleCells(world: World, view: Viewpoint): Set<string | null> {
  checkWorld("findVisibleCells", world);
  checkViewNames("findVisibleCells", view);
  checkVec3("findVisibleCells: eye", view.eye);
  const map = findCellMap(world);
  if (view.cell !== null && !map?.cells.has(view.cell)) {
    throw new RangeError(`findVisibleCells: this world has no cell ${show(view.cell)}. Use null for outdoors.`);
  }
  return collectVisible(view, (cell) => (map && findExits(map, cell)) ?? []);
}
