import type { CollisionReason, TileMap } from "../../tilemap/index.ts";
import { formatList, formatRows } from "./text.ts";

/** What `info --json` prints for a tile map. */
export function reportMap(file: string, map: TileMap): object {
  const { format, name, x, y, width, height, orientation, tileWidth, tileHeight, solidTiles, reasons, spawn } = map;
  return {
    version: 1,
    file,
    format,
    name,
    x,
    y,
    width,
    height,
    orientation,
    tileWidth,
    tileHeight,
    solidTiles,
    reasons,
    spawn,
    layers: map.drawLayers.map(({ path, kind }) => ({ path, kind })),
    walkLayers: map.layers.map((layer) => layer.name),
    tilesets: map.tilesets.map((tileset) => tileset.name),
    objects: map.objects.length,
    levels: map.levels,
    maps: map.maps.map(({ map: _, ...part }) => part),
    files: map.files,
    warnings: map.warnings,
  };
}

export function describeMap(file: string, map: TileMap): string {
  const { name, x, y, width, height, tileWidth, tileHeight, levels, maps, layers, spawn } = map;
  const paths = map.drawLayers.map(({ path }) => path);
  const corner = x || y ? `, from (${x}, ${y})` : "";
  return formatRows([
    ["File", `${file}, ${map.format === "ldtk" ? "LDtk" : "Tiled"}`],
    [
      "Level",
      maps.length > 0
        ? ""
        : levels.length > 1
          ? `${name}, of ${formatList(levels.map((level) => level.name))}. Choose with --level.`
          : name,
    ],
    ["Maps", formatList(maps.map((part) => `${part.name} at (${part.x}, ${part.y})`))],
    ["Size", `${width} x ${height} tiles of ${tileWidth} x ${tileHeight} px, ${map.orientation}${corner}`],
    ["Layers", formatList(maps.length > 0 ? [...new Set(paths)] : paths)],
    ["Walk on", layers.length > 1 ? formatList(layers.map((layer) => layer.name)) : ""],
    ["Tilesets", formatList(map.tilesets.map((tileset) => tileset.name))],
    ["Objects", String(map.objects.length || "")],
    ["Spawn", `(${spawn.x}, ${spawn.y})`],
    ["Solid", map.solidTiles === 1 ? "1 tile" : `${map.solidTiles} tiles`],
    ...map.reasons.map((reason) => ["", describeReason(reason)]),
    ...map.warnings.map((warning) => ["Warning", warning]),
  ]);
}

function describeReason({ layer, cause, effect, tiles }: CollisionReason): string {
  return `${tiles} on ${layer}${effect === "side" ? ", from one side only" : ""}: ${cause}`;
}
