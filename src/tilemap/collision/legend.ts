// What a loaded map's tiles mean, kept so that tiles which a game puts down later are judged as the file's were.
import { memoize } from "../../base/memoize.ts";
import type { Point } from "../../grid/maps/map.ts";
import type { DrawLayer, TileLayer } from "../layer-types.ts";
import type { Drawing } from "../reading.ts";
import type { TileMapOptions } from "../types.ts";
import { listSpots, markLayers, markObjects, type Pass, type Spot } from "./collision.ts";
import type { Floor } from "./floor.ts";
import { createRules, judgeLayer, type Mark } from "./rules.ts";

/** Plain data. The drawing has no cells, so that a grid does not keep them from being freed. */
export interface Legend {
  drawing: Drawing;
  options: TileMapOptions;
}

/** Tells what tiles do on one layer. */
export interface Judge {
  /** The walk layer that they do it on, with only the map's objects marked. */
  floor: Floor;
  /** The marks of a tile in cell (0, 0). */
  spotsOf(gid: number): Spot[];
  /** Every cell that `spotsOf` has given. */
  reach: Map<string, Point>;
}

interface Judges {
  /** For the file's layers, but for those that are scenery. */
  ofFile: Map<DrawLayer, Judge>;
  /** For a layer that the game has made, on the lowest walk layer. */
  create(name: string): Judge | undefined;
}

export function createLegend(drawing: Drawing, { solid, shapes, empty }: TileMapOptions): Legend {
  const drawLayers = drawing.drawLayers.map((layer) => (layer.kind === "tiles" ? { ...layer, chunks: [] } : layer));
  return { drawing: { ...drawing, drawLayers }, options: { solid: solid?.slice(), shapes, empty } };
}

export function createJudges({ drawing, options }: Legend): Judges {
  const rules = createRules(options);
  const passes: [TileLayer, Pass][] = [];
  const markTiles = (pass: Pass, layer: TileLayer): void => void passes.push([layer, pass]);
  const { floors } = markLayers(drawing, rules, options, { markTiles, markObjects });
  function create(name: string): Judge | undefined {
    if (passes.length === 0) return undefined;
    const [[model, pass]] = passes;
    const layer = { ...model, name, path: name, type: "", properties: {}, offset: { x: 0, y: 0 } };
    return createJudge({ ...pass, floor: floors[0], layerMark: judgeLayer(rules, layer) }, layer);
  }
  return { ofFile: new Map(passes.map(([layer, pass]) => [layer, createJudge(pass, layer)])), create };
}

function createJudge(pass: Pass, layer: TileLayer): Judge {
  const reach = new Map<string, Point>();
  const spotsOf = memoize((gid: number) => {
    const spots = gid === 0 ? [] : listSpots(pass, layer, gid);
    for (const spot of spots) reach.set(`${spot.x},${spot.y}`, spot);
    return spots;
  });
  return { floor: pass.floor, spotsOf, reach };
}

/** The marks that a layer's tiles make on one cell. Each of its tiles must have been through `spotsOf`. */
export function listMarks({ spotsOf, reach }: Judge, cell: Point, gidAt: (cell: Point) => number): Mark[] {
  return [...reach.values()].flatMap(({ x, y }) =>
    spotsOf(gidAt({ x: cell.x - x, y: cell.y - y })).flatMap((spot) => (spot.x === x && spot.y === y ? spot.mark : [])),
  );
}
