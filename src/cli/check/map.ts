// `surefoot check` on a tile map.
import { auditTileMap, type TileAuditOptions } from "../../audit/tiles/audit.ts";
import { describeTileCoverage, formatTileReport } from "../../audit/tiles/report/report.ts";
import { messageOf } from "../../base/files/errors.ts";
import { loadTileMap, type TileMap } from "../../tilemap/index.ts";
import { listNames } from "../../tilemap/names.ts";
import { blame } from "../errors.ts";
import { importSetup } from "../game-options.ts";
import type { MapFlags } from "../map-files.ts";
import type { CheckFlags } from "./check.ts";
import { readWalker } from "./files.ts";
import type { Subject } from "./subject.ts";

function refuseLevelFlags({ features, worldUp, scale, up }: CheckFlags): void {
  const given = { features, "world-up": worldUp, scale: scale !== 1, up: up !== "y" };
  const flag = Object.entries(given).find(([, value]) => value)?.[0];
  if (flag) throw new Error(`--${flag} is for 3D levels, and this is a tile map. Leave it out.`);
}

async function readSetup(file: string): Promise<TileAuditOptions["setup"]> {
  const setUp = (await blame(file, () => importSetup(file))).default as TileAuditOptions["setup"];
  if (!setUp)
    throw new Error(`${file}: for a tile map, a setup module must export a default function that takes the grid.`);
  return (grid, map) => blame(file, async () => setUp(grid, map));
}

/** All of an LDtk project, unless one level is asked for or they cannot be joined. */
async function loadWhole(file: string, flags: MapFlags): Promise<TileMap> {
  const map = await loadTileMap(file, { ...flags, stream: false });
  if (map.maps.length > 0 || map.levels.length < 2 || flags.level !== undefined) return map;
  return loadTileMap(file, { ...flags, allLevels: true, stream: false }).catch((error) => ({
    ...map,
    warnings: [`The levels could not be joined: ${messageOf(error)}`, ...map.warnings],
  }));
}

/** What the findings may not make plain. */
function listDoubts({ name, levels, maps, warnings }: TileMap, { level }: MapFlags): string[] {
  const checked = new Set([name, ...maps.map((part) => part.name)]);
  const left = level === undefined ? levels.map((it) => it.name).filter((it) => !checked.has(it)) : [];
  return [...(left.length > 0 ? [`Not checked: ${listNames(left)}. Choose one with --level.`] : []), ...warnings];
}

export async function openMap(
  file: string,
  flags: CheckFlags,
  mapFlags: MapFlags,
  baseline: TileAuditOptions["baseline"],
): Promise<Subject> {
  refuseLevelFlags(flags);
  const settings = { ...(flags.character && (await readWalker(flags.character))), ...flags.set };
  const setup = flags.setup ? await readSetup(flags.setup) : undefined;
  const map = await loadWhole(file, mapFlags);
  return async () => {
    // A Tiled map has no name but its file's, which a warp within it may give.
    const audit = await auditTileMap(
      { ...map, name: map.name || file },
      { settings, setup, budget: flags.budget, baseline },
    );
    return {
      audit: Object.assign(audit, { seed: flags.seed ?? audit.seed }),
      summary: [describeTileCoverage(audit), ...listDoubts(map, mapFlags)].join(" "),
      formatReport: (options) => formatTileReport(audit, options),
    };
  };
}
