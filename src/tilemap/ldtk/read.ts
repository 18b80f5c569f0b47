import { quote } from "../../base/files/errors.ts";
import type { Point } from "../../grid/maps/map.ts";
import { createRules, judgeValue } from "../collision/rules.ts";
import { damaged, within } from "../errors.ts";
import type { DrawLayer } from "../layer-types.ts";
import {
  check,
  type Document,
  type Drawing,
  joinPath,
  nameImage,
  plainLayer,
  type Reading,
  readDocument,
} from "../reading.ts";
import type { TileMapOptions } from "../types.ts";
import { findDefinition, listValues, readLayer, readTilesets, type Scope } from "./layers.ts";
import { listLevels, pickLevel } from "./levels.ts";
import { LayerInstance, Level, Project } from "./schema.ts";

export async function readLdtk(reading: Reading, document: Document, options: TileMapOptions): Promise<Drawing> {
  const isLoneLevel = "layerInstances" in document;
  if (isLoneLevel)
    reading.warnings.add("A level file has no tilesets or value names. Load its .ldtk project to get them.");
  const project = check(Project, isLoneLevel ? { levels: [document] } : document);
  const levels = listLevels(project);
  const entry = pickLevel(levels, options);
  for (const { level } of levels) if (level.externalRelPath) reading.paths.add(joinPath("", level.externalRelPath));
  const scope: Scope = { reading, defs: project.defs, tilesets: readTilesets(reading, project) };
  const path = entry.layerInstances || !entry.externalRelPath ? "" : joinPath("", entry.externalRelPath);

  return within(`level ${quote(entry.identifier)}${path && ` in ${quote(path)}`}`, async () => {
    const level = path ? check(Level, await readDocument(reading, path)) : entry;
    const layers = await checkLayers(level);
    const size = chooseCellSize(scope, layers, options) ?? project.defaultGridSize;
    const cellSize = { orientation: "orthogonal", tileWidth: size, tileHeight: size } as const;
    const drawLayers = readBackdrop(reading, level);
    // LDtk lists its top layer first.
    for (const layer of layers.toReversed()) {
      drawLayers.push(await within(`layer ${quote(layer.__identifier)}`, () => readLayer(scope, layer, cellSize)));
    }
    return {
      format: "ldtk",
      name: level.identifier,
      type: "",
      x: 0,
      y: 0,
      width: Math.ceil(level.pxWid / size),
      height: Math.ceil(level.pxHei / size),
      ...cellSize,
      origin: { x: 0, y: 0 },
      stagger: null,
      renderOrder: "right-down",
      parallaxOrigin: { x: 0, y: 0 },
      background: level.__bgColor || null,
      properties: level.fieldInstances,
      drawLayers,
      tilesets: [...scope.tilesets.values()],
      levels: levels.map(({ level: _, worldId: __, ...listed }) => listed),
    };
  });
}

async function checkLayers({ layerInstances }: Level): Promise<LayerInstance[]> {
  if (!layerInstances) throw damaged("layerInstances is missing");
  const layers: LayerInstance[] = [];
  for (const [index, item] of layerInstances.entries()) {
    layers.push(await within(`layer at index ${index}`, () => check(LayerInstance, item)));
  }
  return layers;
}

/** Layers may differ in grid size. Walkers get the finest that has walls, or failing that the finest that could. */
function chooseCellSize(scope: Scope, layers: LayerInstance[], options: TileMapOptions): number | undefined {
  const rules = createRules(options);
  const intGrids = layers.filter((layer) => layer.__type === "IntGrid");
  const walled = intGrids.filter((layer) =>
    listValues(findDefinition(scope, layer)).some((value) => judgeValue(rules, layer.__identifier, value).solid),
  );
  const candidates = [walled, intGrids, layers].find((list) => list.length > 0);
  return candidates?.reduce((least, layer) => Math.min(least, layer.__gridSize), Infinity);
}

function readBackdrop(reading: Reading, { bgRelPath, bgPos, __bgPos: place }: Level): DrawLayer[] {
  if (!bgRelPath) return [];
  const toPoint = ([x, y]: number[]): Point => ({ x, y });
  return [
    {
      ...plainLayer("Background"),
      kind: "image",
      offset: toPoint(place?.topLeftPx ?? [0, 0]),
      image: nameImage(reading, joinPath("", bgRelPath)),
      source: place ? { ...toPoint(place.cropRect), width: place.cropRect[2], height: place.cropRect[3] } : null,
      scale: toPoint(place?.scale ?? [1, 1]),
      repeatX: bgPos === "Repeat",
      repeatY: bgPos === "Repeat",
    },
  ];
}
