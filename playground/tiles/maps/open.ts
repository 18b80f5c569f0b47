import { createGrid, type Grid, teleportWalker } from "surefoot/grid";
import { type DrawLayer, loadTileMap, type TileLayer, type TileMap } from "surefoot/tilemap";
import { bareName } from "../../ui/file-names.ts";
import { findOpenPlace, findStart, listPlaces } from "../places.ts";
import { type Frame, type Scene, type Scenery, spawnParty } from "../scene.ts";
import { type Images, loadImages, type MapFiles } from "./files.ts";
import { type Art, drawObjects, drawPicture, drawTiles } from "./layers.ts";
import { drawSeams } from "./seams.ts";
import { createStamps } from "./stamps.ts";

const BACKGROUND = "#2b3648";
/** Names, or names of true properties, that put a layer over the walkers. */
const OVERHEAD = /above|over(head|lay)|foreground|always.?top|roof|canopy|(\b|_)tops?(\b|_|\d)/i;
const MAX_LISTED = 4;

/** Reads a map and its images, and puts the party on it. */
export async function openMap({ main, files, options }: MapFiles): Promise<{ scene: Scene; map: TileMap }> {
  // The page holds every file already, so a world has nothing to gain by streaming.
  const map = await loadTileMap(main, { ...options, files, stream: false });
  const images = await loadImages(map, files);
  const mapName = map.name || "map";
  const grid = createGrid(map, { mapName });
  const start = { ...findStart(map), layer: map.layers[0].name };
  const leader = spawnParty(grid, start);
  teleportWalker(grid, leader, findOpenPlace(grid, leader, start));
  const scene: Scene = {
    name: map.name ? `${main.name}: ${map.name}` : main.name,
    grid,
    leader,
    sceneries: new Map([[mapName, createScenery(map, grid, images)]]),
    places: listPlaces(map, start),
    note: describe(map, images),
  };
  return { scene, map };
}

function createScenery(map: TileMap, grid: Grid, images: Images): Scenery {
  const findStamp = createStamps(map, images);
  const hasStamp = (gid: number): boolean => findStamp(gid, null, 0) !== null;
  const isBare = ({ chunks, looseTiles }: TileLayer): boolean =>
    !chunks.some(({ gids }) => gids.some(hasStamp)) && !looseTiles.some(({ gid }) => hasStamp(gid));
  const bare = new Set(map.drawLayers.filter((layer) => layer.kind === "tiles").filter(isBare));
  const overhang = Math.max(
    0,
    ...map.tilesets.map(
      ({ tileWidth, tileHeight, offset }) => Math.max(tileWidth, tileHeight) + Math.hypot(offset.x, offset.y),
    ),
  );
  const art: Art = { map, grid, images, findStamp, bare, overhang };
  const layers = map.drawLayers.filter((layer) => layer.visible);
  return {
    map,
    background: map.background ?? BACKGROUND,
    paint(frame) {
      for (const [index, layer] of layers.entries()) {
        // In plain colours an overhead layer would only hide the party.
        const covers = index > 0 && layer.kind === "tiles" && !bare.has(layer) && isOverhead(layer);
        if (covers) for (const { name } of map.layers) frame.drawWalkers(name);
        drawLayer(frame, art, layer, index > 0);
        const walkLayer = findWalkLayer(layer);
        if (walkLayer !== undefined && walkLayer !== map.layers.at(-1)?.name) frame.drawWalkers(walkLayer);
      }
      drawSeams(frame, map);
    },
  };
}

function drawLayer(frame: Frame, art: Art, layer: DrawLayer, mayHide: boolean): void {
  const { context } = frame;
  const plain = context.getTransform();
  function drawThoseBehind(row: number): void {
    if (!mayHide) return;
    context.save();
    context.setTransform(plain);
    context.globalAlpha = 1;
    frame.drawWalkers(art.map.layers[0].name, row);
    context.restore();
  }
  context.save();
  context.globalAlpha = layer.opacity;
  if (layer.kind === "tiles") drawTiles(frame, art, layer, drawThoseBehind);
  else if (layer.kind === "objects") drawObjects(frame, art, layer);
  else drawPicture(frame, art, layer);
  context.restore();
}

function isOverhead({ path, properties }: DrawLayer): boolean {
  return (
    OVERHEAD.test(path) || Object.entries(properties).some(([name, value]) => value === true && OVERHEAD.test(name))
  );
}

function findWalkLayer({ properties }: DrawLayer): string | undefined {
  const [, name] = Object.entries(properties).find(([key]) => /(char|walk)[ _-]?layer$/i.test(key)) ?? [];
  return name === undefined ? undefined : String(name);
}

function describe(map: TileMap, images: Images): string {
  const missing = [...images].filter(([, image]) => !image).map(([path]) => bareName(path));
  const names = [...images.keys()].map(bareName);
  const shared = missing.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  const reasons = map.reasons.map(({ layer, cause, tiles }) => `${tiles} on ${layer}: ${cause}`);
  return [
    `${map.width} × ${map.height}, ${map.orientation}, ${map.solidTiles} solid tiles`,
    ...(map.maps.length > 1 ? [`${map.maps.length} maps, joined into one grid`] : []),
    ...shorten(reasons),
    ...(missing.length > 0 ? [`Plain colours stand in for ${shorten([...new Set(missing)]).join(", ")}.`] : []),
    ...(shared
      ? [`Several images are called ${shared}. If dropping each fails, open the map with “surefoot play”.`]
      : []),
    ...shorten(map.warnings),
  ].join("\n");
}

function shorten(list: string[]): string[] {
  return list.length > MAX_LISTED ? [...list.slice(0, MAX_LISTED), `and ${list.length - MAX_LISTED} more`] : list;
}
