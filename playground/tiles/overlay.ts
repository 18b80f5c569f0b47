import { getTile, listWarps, TileFlag } from "surefoot/grid";
import { boxOf, currentScenery, type Frame, intersect, rectangle, type Scene, tilesIn, traceOnTile } from "./scene.ts";

const EDGE = 0.16;
const WHOLE = rectangle(0.04, 0.04, 0.96, 0.96);
const INNER = rectangle(0.25, 0.25, 0.75, 0.75);
const DOT = rectangle(0.42, 0.42, 0.58, 0.58);
const ARROWS = {
  Up: [
    [0.5, 0.2],
    [0.8, 0.75],
    [0.2, 0.75],
  ],
  Down: [
    [0.5, 0.8],
    [0.8, 0.25],
    [0.2, 0.25],
  ],
  Left: [
    [0.2, 0.5],
    [0.75, 0.8],
    [0.75, 0.2],
  ],
  Right: [
    [0.8, 0.5],
    [0.25, 0.8],
    [0.25, 0.2],
  ],
};
const SIDES = [
  [TileFlag.noEntryTop, TileFlag.noExitUp, rectangle(0, 0, 1, EDGE)],
  [TileFlag.noEntryBottom, TileFlag.noExitDown, rectangle(0, 1 - EDGE, 1, 1)],
  [TileFlag.noEntryLeft, TileFlag.noExitLeft, rectangle(0, 0, EDGE, 1)],
  [TileFlag.noEntryRight, TileFlag.noExitRight, rectangle(1 - EDGE, 0, 1, 1)],
] as const;

/** A tile that has all of these flags is marked with this colour and shape. */
const MARKS: (readonly [flags: number, colour: string, shape: number[][]])[] = [
  [TileFlag.solid, "#ff283c80", WHOLE],
  [TileFlag.ice, "#1e6effa0", INNER],
  ...SIDES.flatMap(([entry, exit, shape]) => [entry, exit].map((flags) => [flags, "#ff283c", shape] as const)),
  ...(["Up", "Down", "Left", "Right"] as const).flatMap((way) => [
    [TileFlag[`ledge${way}`], "#ff8a00", ARROWS[way]] as const,
    [TileFlag[`conveyor${way}`], "#ffffff", ARROWS[way]] as const,
  ]),
];

export const LEGEND =
  "On the leader's layer. Red: solid, or a closed side. Blue: ice. Orange arrow: ledge. White arrow: conveyor. " +
  "Green: leads to another layer. Purple: warp.";

/** Marks what the grid holds, which is not always what the picture suggests. */
export function drawCollision({ context, box }: Frame, scene: Scene): void {
  const { map } = currentScenery(scene);
  const { layer, map: name } = scene.leader.state;
  const { left, top, right, bottom } = intersect(tilesIn(map, box), boxOf(map));
  function mark(x: number, y: number, colour: string, shape: number[][]): void {
    context.fillStyle = colour;
    context.beginPath();
    traceOnTile(context, map, { x, y }, shape);
    context.fill();
  }
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const tile = getTile(scene.grid, { x, y, layer, map: name });
      const flags = tile.flags | (tile.groups.length > 0 ? TileFlag.solid : 0);
      if (flags === 0) continue;
      for (const [wanted, colour, shape] of MARKS) if ((flags & wanted) === wanted) mark(x, y, colour, shape);
    }
  }
  for (const { x, y, from } of map.transitions ?? []) if (from === layer) mark(x, y, "#00e676", INNER);
  for (const { from } of listWarps(scene.grid)) if (from.map === name) mark(from.x, from.y, "#c04dff", INNER);
}

/** Dots the rest of the leader's route. */
export function drawRoute({ context }: Frame, scene: Scene): void {
  const { order } = scene.leader.state;
  if (order?.kind !== "route") return;
  const { map } = currentScenery(scene);
  const ahead = order.path.slice(order.next);
  context.fillStyle = "#ffffffc8";
  context.beginPath();
  for (const step of ahead) traceOnTile(context, map, step, step === ahead.at(-1) ? INNER : DOT);
  context.fill();
}
