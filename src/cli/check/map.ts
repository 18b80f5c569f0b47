// `surefoot check` on a tile map.
import { auditTileMap, type TileAuditOptions } from "../../audit/tiles/audit.ts";
import { describeTileCoverage, formatTileReport } from "../../audit/tiles/report/report.ts";
import { loadTileMap, type TileMap } from "../../tilemap/index.ts";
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

/** What the findings may not make plain. */
function listDoubts({ name, levels, warnings }: TileMap, { level, allLevels }: MapFlags): string[] {
  const isOneOfSeveral = name !== "" && levels.length > 1 && level === undefined && !allLevels;
  return [
    ...(isOneOfSeveral
      ? [
          `This is ${name}, the first of ${levels.length} levels: choose another with --level, or join them with --all-levels.`,
        ]
      : []),
    ...warnings,
  ];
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
  const map = await loadTileMap(file, { ...mapFlags, stream: false });
  return async () => {
    const audit = await auditTileMap(map, { settings, setup, budget: flags.budget, baseline });
    return {
      audit: Object.assign(audit, { seed: flags.seed ?? audit.seed }),
      summary: [describeTileCoverage(audit), ...listDoubts(map, mapFlags)].join(" "),
      formatReport: (options) => formatTileReport(audit, options),
    };
  };
}
